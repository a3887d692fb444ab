package dev.tufa.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.reflect.Reflection;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.LocalBulk;
import dev.tufa.operators.bulk.Page;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Workers;
import dev.tufa.planner.engine.Workspace;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.calcite.rel.RelNode;

/** An engine whose workspaces offer workers in this thread, and count what the driver reads. */
final class WithWorkers {
  /** What a stand-in for a method returns to have the real one called too. */
  private static final Object FORWARD = new Object();

  private final int mostHeld;
  private final int pageSize;
  private int handedOut;
  private long mostRead;

  WithWorkers(int mostHeld, int pageSize) {
    this.mostHeld = mostHeld;
    this.pageSize = pageSize;
  }

  /** How many censuses went to the workers. */
  int handedOut() {
    return handedOut;
  }

  /** The most rows that the planner has read of one fragment. */
  long mostRead() {
    return mostRead;
  }

  Engine around(Engine engine) {
    return forwarding(
        Engine.class,
        engine,
        "workspace",
        arguments ->
            around(engine.workspace((Cancellation) arguments[0], (Progress) arguments[1])));
  }

  private Workspace around(Workspace workspace) {
    Workspace counting =
        forwarding(
            Workspace.class,
            workspace,
            "read",
            arguments -> {
              mostRead =
                  Math.max(mostRead, Tufa.lines(workspace.query((RelNode) arguments[0])).size());
              return FORWARD;
            });
    return forwarding(
        Workspace.class, counting, "workers", arguments -> Optional.of(new Local(workspace)));
  }

  private static <T> T forwarding(
      Class<T> type, T real, String name, Function<Object[], Object> instead) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          Object result = method.getName().equals(name) ? instead.apply(arguments) : FORWARD;
          try {
            return result.equals(FORWARD) ? method.invoke(real, arguments) : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  private final class Local implements Workers {
    private final Workspace workspace;

    Local(Workspace workspace) {
      this.workspace = workspace;
    }

    @Override
    public int mostHeld() {
      return mostHeld;
    }

    @Override
    public Bulk<Page> pages(RelNode fragment) {
      handedOut++;
      int width = fragment.getRowType().getFieldCount() - 2;
      List<Page.Row> all = new ArrayList<>();
      try (Rows rows = workspace.query(fragment)) {
        while (rows.next()) {
          all.add(
              new Page.Row(
                  ((Number) rows.get(width + 1)).longValue(),
                  ((Number) rows.get(width)).longValue(),
                  IntStream.range(0, width).mapToObj(i -> (String) rows.get(i)).toList()));
        }
      }
      return new LocalBulk<>(
          Lists.partition(all, pageSize).stream().map(some -> new Page(width, some)).toList());
    }

    @Override
    public String store(Bulk<AnswerPage> answers) {
      var numbers = new BigIntVector("row", workspace.allocator());
      var values = new VarCharVector("answer", workspace.allocator());
      try (var root = VectorSchemaRoot.of(numbers, values)) {
        root.allocateNew();
        int row = 0;
        for (Map.Entry<Long, String> answer : LocalBulk.values(answers).entrySet()) {
          numbers.setSafe(row, answer.getKey());
          if (answer.getValue() != null) {
            values.setSafe(row, answer.getValue().getBytes(UTF_8));
          }
          row++;
        }
        root.setRowCount(row);
        return workspace.store(root);
      }
    }
  }
}
