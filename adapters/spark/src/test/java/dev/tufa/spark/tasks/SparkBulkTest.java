package dev.tufa.spark.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.question.Answer;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.Page;
import dev.tufa.spark.LocalSpark;
import dev.tufa.spark.cluster.Job;
import dev.tufa.spark.session.SessionCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SparkBulkTest {
  private final Cancellation cancellation = new Cancellation();
  private final Job job = LocalSpark.cluster().job(cancellation, Progress.SILENT, Map.of());
  private final Shipper shipper = new Shipper(job.tasks());

  @AfterEach
  void close() {
    shipper.close();
    job.close();
  }

  @Test
  void mapsAndStoresEveryRow() {
    Bulk<AnswerPage> answers =
        pages("concat('é', id), IF(id % 2 = 0, NULL, 'odd')", 9_000)
            .map(
                page ->
                    new AnswerPage(
                        page,
                        row ->
                            new Answer.Value(
                                page.text(1, row) == null
                                    ? null
                                    : page.text(0, row) + page.weight(row))));
    ((SparkBulk<AnswerPage>) answers).store("answers");

    assertThat(job.number("SELECT count(DISTINCT c0) FROM answers")).isEqualTo(9_000);
    assertThat(
            job.number(
                "SELECT count_if(c1 <=> IF(c0 % 2 = 0, NULL, concat('é', c0, c0 + 1))) FROM answers"))
        .isEqualTo(9_000);
  }

  @Test
  void tooFewAnswersAreNotStored() {
    Bulk<AnswerPage> answers =
        pages("'text'", 100)
            .map(page -> new AnswerPage(new Page(1, List.of(page.row(0))), row -> Answer.YES));

    assertThatThrownBy(() -> ((SparkBulk<AnswerPage>) answers).store("answers"))
        .hasMessageContaining("2 answers arrived for 100 texts");
  }

  @Test
  void theDriversPartsLieInAnyFolderAndAreMissedIfLost(@TempDir Path folder) throws IOException {
    SparkSession session = LocalSpark.session().newSession();
    session.conf().set("spark.tufa.scratch", folder.resolve("a,b [c] {d}").toString());
    try (var cluster = new SessionCluster(session);
        Job own = cluster.job(cancellation, Progress.SILENT, Map.of())) {
      Bulk<Integer> sizes =
          SparkBulk.pages(own.tasks(), shipper, "SELECT 'text', 1, id FROM range(100)")
              .mapOnDriver(Page::size);
      assertThat(sizes.<Integer>fold(size -> size, Integer::sum)).isEqualTo(100);
      ((SparkBulk<AnswerPage>)
              SparkBulk.pages(own.tasks(), shipper, "SELECT 'text', 1, id FROM range(10)")
                  .mapOnDriver(page -> new AnswerPage(page, row -> Answer.YES)))
          .store("answers");
      assertThat(own.number("SELECT count(c1) FROM answers")).isEqualTo(10);

      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(each -> each.endsWith("part-1")).toList()) {
          Files.delete(file);
        }
      }
      assertThatThrownBy(() -> sizes.fold(size -> size, Integer::sum))
          .hasMessageContainingAll("Answers were lost", "part-1", "run the statement again");
    }
  }

  @Test
  void pagesAreEvenRangesOfTheNumbers() {
    List<String> ranges = new ArrayList<>();
    pages("'text'", 7_000)
        .mapOnDriver(page -> ranges.add(page.number(0) + " to " + page.number(page.size() - 1)));

    assertThat(ranges).containsExactly("0 to 3499", "3500 to 6999");
  }

  @Test
  @Tag("slow")
  void longTextsMakeSmallPagesAndATreeOfFolds() {
    // Nine partitions, each of which the driver must fetch in several slices.
    Bulk<Page> pages = pages("repeat('x', 100000)", 1_400);
    assertThat(pages.fold(Page::size, Math::max)).isLessThan(30);
    List<Long> seen = new ArrayList<>();
    Bulk<Integer> sizes =
        pages.mapOnDriver(
            page -> {
              IntStream.range(0, page.size()).mapToObj(page::number).forEach(seen::add);
              return page.size();
            });
    assertThat(sizes.<Integer>fold(size -> size, Integer::sum)).isEqualTo(1_400);
    assertThat(seen).hasSize(1_400).doesNotHaveDuplicates();
  }

  @Test
  void lostPartsAreMadeAgainButNeverOnTheDriver() {
    Set<Integer> others = kept();
    List<Integer> calls = new ArrayList<>();
    Bulk<Page> pages = pages("'text'", 100);
    Bulk<Integer> sizes = pages.map(Page::size);
    Bulk<Integer> doubled = sizes.map(size -> 2 * size);
    Bulk<Integer> asked =
        pages.mapOnDriver(
            page -> {
              calls.add(page.size());
              return page.size();
            });
    Bulk<Integer> tripled = asked.map(size -> 3 * size);
    List.of(pages, sizes, asked).forEach(Bulk::close);
    assertThat(kept()).hasSize(others.size() + 2);

    kept().forEach(rdd -> SparkEnv.get().blockManager().master().removeRdd(rdd, true));
    assertThat(doubled.<Integer>fold(size -> size, Integer::sum)).isEqualTo(200);
    assertThat(tripled.<Integer>fold(size -> size, Integer::sum)).isEqualTo(300);
    assertThat(calls.stream().mapToInt(size -> size).sum()).isEqualTo(100);
    job.close();
    assertThat(kept()).isEqualTo(others);
  }

  @Test
  void embedsWithTheDriversOwnEmbedderAndReportsProgress() {
    List<Progress.Step> steps = new CopyOnWriteArrayList<>();
    Embedder embedder = (texts, progress, stop) -> new float[texts.size()][];
    Bulk<Integer> counts =
        pages("'text'", 100)
            .map(context(embedder, steps::add), "Reading", (page, own) -> embed(page, own).length);

    assertThat(counts.<Integer>fold(count -> count, Integer::sum)).isEqualTo(100);
    assertThat(steps).last().isEqualTo(new Progress.Step("Reading", 100, 100, Progress.Unit.TEXTS));
    assertThat(steps)
        .extracting(Progress.Step::done)
        .startsWith(0L)
        .isSorted()
        .hasSizeGreaterThan(2);
  }

  @Test
  void failuresReachTheCallerAsTheyWere() {
    Bulk<Page> pages = pages("'text'", 10);
    assertThatThrownBy(() -> pages.map(SparkBulkTest::fail))
        .hasMessage("Too much. Ask for less.")
        .hasFieldOrPropertyWithValue("code", ErrorCode.LIMIT_EXCEEDED);
    assertThatThrownBy(() -> pages.fold(SparkBulkTest::fail, Integer::sum))
        .hasMessage("Too much. Ask for less.");
    var own = new IllegalArgumentException();
    assertThatThrownBy(
            () ->
                pages.mapOnDriver(
                    page -> {
                      throw own;
                    }))
        .isSameAs(own);
  }

  @Test
  void cancellationStopsARunningTask() throws Exception {
    var interrupted = new CompletableFuture<Boolean>();
    Embedder endless =
        (texts, progress, stop) -> {
          cancellation.cancel();
          try {
            interrupted.complete(new CountDownLatch(1).await(1, TimeUnit.MINUTES));
          } catch (InterruptedException e) {
            interrupted.complete(true);
          }
          throw Cancellation.exception();
        };
    Bulk<Page> pages = pages("'text'", 10);
    assertThatThrownBy(
            () -> pages.map(context(endless, Progress.SILENT), "Reading", SparkBulkTest::embed))
        .hasFieldOrPropertyWithValue("code", ErrorCode.CANCELLED);
    assertThat(interrupted.get()).isTrue();
  }

  private Bulk<Page> pages(String texts, int rows) {
    return SparkBulk.pages(
        job.tasks(), shipper, "SELECT %s, id + 1, id FROM range(%d)".formatted(texts, rows));
  }

  private static Set<Integer> kept() {
    return Set.copyOf(
        JavaSparkContext.fromSparkContext(LocalSpark.session().sparkContext())
            .getPersistentRDDs()
            .keySet());
  }

  private static float[][] embed(Page page, Embedder embedder) {
    List<String> texts =
        IntStream.range(0, page.size()).mapToObj(row -> page.text(0, row)).toList();
    return embedder.embed(texts, Progress.SILENT, new Cancellation());
  }

  private static Integer fail(Page page) {
    throw new TufaException(ErrorCode.LIMIT_EXCEEDED, "Too much. Ask for less.");
  }

  private StatementContext context(Embedder embedder, Progress progress) {
    return new StatementContext(
        Settings.DEFAULTS, null, Optional.empty(), embedder, null, null, progress, cancellation);
  }
}
