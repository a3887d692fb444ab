package dev.tufa.spark.tasks;

import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.Page;
import dev.tufa.planner.engine.Workers;
import dev.tufa.spark.cluster.Tasks;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** Spark's executors, as one statement uses them. */
public final class SparkWorkers implements Workers, AutoCloseable {
  private final Tasks tasks;
  private final Shipper shipper;
  private final Function<RelNode, String> sql;
  private final Supplier<String> names;

  /**
   * Works for a workspace.
   *
   * @param sql writes a fragment as Spark SQL
   * @param names declares stored rows of a number and a text, and gives their name
   */
  public SparkWorkers(Tasks tasks, Function<RelNode, String> sql, Supplier<String> names) {
    this.tasks = tasks;
    this.shipper = new Shipper(tasks);
    this.sql = sql;
    this.names = names;
  }

  @Override
  public int mostHeld() {
    return tasks.mostHeld();
  }

  @Override
  public Bulk<Page> pages(RelNode fragment) {
    return SparkBulk.pages(tasks, shipper, sql.apply(fragment));
  }

  @Override
  public String store(Bulk<AnswerPage> answers) {
    String name = names.get();
    ((SparkBulk<AnswerPage>) answers).store(name);
    return name;
  }

  @Override
  public void close() {
    shipper.close();
  }
}
