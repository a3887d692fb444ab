package example;

import dev.tufa.spark.TufaSpark;
import java.sql.SQLException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs a semantic query over a view of its own, between uses of Spark's Janino and Arrow. */
public final class SparkApplication {
  private SparkApplication() {}

  public static void main(String[] arguments) throws SQLException {
    SparkSession spark =
        SparkSession.builder()
            .config("spark.sql.codegen.fallback", false)
            .config("spark.sql.codegen.factoryMode", "CODEGEN_ONLY")
            .getOrCreate();
    Dataset<Row> notes = spark.read().option("header", true).csv("data/notes.csv");
    notes.createOrReplaceTempView("notes");
    requireArrow(notes);
    Dataset<Row> refunds;
    try (TufaSpark tufa = TufaSpark.on(spark)) {
      refunds = tufa.sql(arguments[0]);
    }
    requireArrow(refunds);
    System.out.println(refunds.selectExpr("n + 1 - 1").first().getLong(0));
    spark.stop();
  }

  private static void requireArrow(Dataset<Row> rows) {
    if (((org.apache.spark.sql.classic.Dataset<Row>) rows).toArrowBatchRdd().count() == 0) {
      throw new AssertionError("Expected a batch of Arrow rows");
    }
  }
}
