package dev.tufa.spark.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.spark.LocalSpark;
import dev.tufa.spark.cluster.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SessionJobTest {
  private static final String ENDLESS = "SELECT max(hash(id)) FROM range(1000000000000000)";
  private static final Map<String, String> MANY_PARTS =
      Map.of("spark.sql.adaptive.enabled", "false", "spark.sql.shuffle.partitions", "12");

  @TempDir Path scratch;

  private final SparkSession session = LocalSpark.session().newSession();
  private final Cancellation cancellation = new Cancellation();
  private final SessionCluster cluster = new SessionCluster(session);
  private final Job job = cluster.job(cancellation, Progress.SILENT, MANY_PARTS);

  @BeforeEach
  void nameScratch() {
    session.conf().set("spark.tufa.scratch", scratch.toUri().toString());
  }

  @AfterEach
  void close() {
    job.close();
    cluster.close();
  }

  @Test
  void numbersSortedRowsFromZeroAcrossFiles() throws IOException {
    job.store("sorted", "SELECT id FROM range(1000) ORDER BY id DESC", Duration.ZERO);

    assertThat(parquetFiles()).hasSizeGreaterThan(10);
    assertThat(job.number("SELECT count(*) FROM sorted WHERE c1 = 999 - c0")).isEqualTo(1000);
  }

  @Test
  void numbersRowsPastEmptyParts() {
    job.store("gaps", "SELECT id FROM range(0, 60, 1, 6) WHERE id div 10 IN (1, 4)", Duration.ZERO);
    job.store("none", "SELECT id FROM range(5) WHERE id > 9", Duration.ZERO);

    assertThat(job.number("SELECT count(*) FROM gaps WHERE c1 = if(c0 < 20, c0 - 10, c0 - 30)"))
        .isEqualTo(20);
    assertThat(job.number("SELECT count(*) FROM none")).isZero();
    assertThat(job.number("SELECT sum(c1) FROM none")).isZero();
  }

  @Test
  void leavesNothingInTheSessionOrTheFolder() throws IOException {
    var settings = session.conf().getAll();
    job.store("stored", "SELECT 1", Duration.ZERO);
    job.close();

    assertThat(parquetFiles()).isEmpty();
    assertThat(session.catalog().tableExists("stored")).isFalse();
    assertThat(session.conf().getAll()).isEqualTo(settings);
    assertThat(session.sparkContext().getJobTags().isEmpty()).isTrue();
    cluster.close();
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void keptRowsOutlastTheClusterInOrder() {
    job.store("result", "SELECT id FROM range(100) ORDER BY id", Duration.ZERO);
    var rows = cluster.dataset(job.keep("result"));
    close();

    assertThat(rows.collectAsList())
        .map((Row row) -> row.getLong(0))
        .isEqualTo(LongStream.range(0, 100).boxed().toList());
  }

  @Test
  void goesOnAfterATimeLimit() {
    assertFails(
        () -> job.store("late", ENDLESS, Duration.ofMillis(1)),
        ErrorCode.LIMIT_EXCEEDED,
        "too long");

    assertThat(job.number("SELECT count(*) FROM range(0, 7, 1, 2)")).isEqualTo(7);
  }

  @Test
  void stopsWhenCancelled() {
    var onStart =
        new SparkListener() {
          @Override
          public void onTaskStart(SparkListenerTaskStart start) {
            cancellation.cancel();
          }
        };
    session.sparkContext().addSparkListener(onStart);
    try {
      assertFails(() -> job.number(ENDLESS), ErrorCode.CANCELLED, "cancelled");
    } finally {
      session.sparkContext().removeSparkListener(onStart);
    }
    assertThat(session.range(7).count()).isEqualTo(7);
  }

  @Test
  void wordsFailuresInOneLine() {
    assertFails(
        () -> job.store("bad", "SELECT CAST('x' || id AS INT) FROM range(1)", Duration.ZERO),
        ErrorCode.DATA,
        "'x0'");
    assertFails(() -> job.number("SELECT 5 div id FROM range(1)"), ErrorCode.DATA, "by zero");
    assertFails(() -> job.check("SELECT array(1) + 1"), ErrorCode.UNSUPPORTED, "engine=duckdb");
  }

  @Test
  void lostFileFailsWhateverTheApplicationIgnores() throws IOException {
    session.conf().set("spark.sql.files.ignoreMissingFiles", true);
    try (Job lenient = cluster.job(cancellation, Progress.SILENT, Map.of())) {
      lenient.store("lost", "SELECT id FROM range(0, 4, 1, 2)", Duration.ZERO);
      Files.delete(parquetFiles().get(0));

      assertFails(
          () -> lenient.number("SELECT sum(c0) FROM lost"), ErrorCode.BAD_SOURCE, "every executor");
    }
  }

  @Test
  void namesTheSettingOfAFolderThatCannotBeMade() throws IOException {
    session.conf().set("spark.tufa.scratch", Files.createFile(scratch.resolve("file")).toString());

    assertFails(
        () -> job.store("any", "SELECT 1", Duration.ZERO),
        ErrorCode.BAD_SETTING,
        "spark.tufa.scratch");
  }

  private static void assertFails(ThrowingCallable work, ErrorCode code, String words) {
    assertThatExceptionOfType(TufaException.class)
        .isThrownBy(work)
        .withMessageContaining(words)
        .withMessageNotContainingAny("\n", "SQLSTATE", "spark.sql.")
        .matches(error -> error.code() == code, code.toString());
  }

  private List<Path> parquetFiles() throws IOException {
    try (Stream<Path> files = Files.walk(scratch)) {
      return files.filter(file -> file.toString().endsWith(".parquet")).toList();
    }
  }
}
