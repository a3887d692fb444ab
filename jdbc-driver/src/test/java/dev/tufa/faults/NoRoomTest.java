package dev.tufa.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Writes fail as on a full disk, by a limit on the size of a running process's files. */
class NoRoomTest extends ChildFixture {
  private static final Path LIMITER = Path.of("/usr/bin/prlimit");
  private static final int PLENTY = Integer.MAX_VALUE;

  @BeforeEach
  void needsLinux() {
    assumeTrue(Files.isExecutable(LIMITER), "This needs Linux's prlimit.");
  }

  private static void limit(Child child, long bytes) throws IOException {
    Process limiter =
        new ProcessBuilder(LIMITER.toString(), "--pid=" + child.pid(), "--fsize=" + bytes + ":")
            .start();
    assertThat(limiter.onExit().join().exitValue()).isZero();
  }

  private static String below(int id) {
    return COMPLAINTS + " AND id < " + id + " ORDER BY id";
  }

  @Test
  void aStoreThatFillsUpStopsTheAskingAndLosesNoReply() throws IOException {
    try (Child child = child("one", "mode=exact", "concurrency=4")) {
      assertThat(child.run(below(100)).rows()).isEqualTo(complaintsBelow(100));
      limit(child, Files.size(home.resolve("store/answers.sqlite-wal")) + 150_000);
      assertThat(child.run(below(2_000)).line()).contains("error The store in", "has room");
      int asked = llm.requests.size();
      assertThat(child.run(below(2_000)).line()).contains("error The store in", "has room");
      assertThat(child.run(below(100)).rows()).isEqualTo(complaintsBelow(100));
      assertThat(llm.requests).hasSize(asked);
      limit(child, PLENTY);
      assertThat(child.run(below(2_000)).rows()).isEqualTo(complaintsBelow(2_000));
    }
    try (Child later = child("later", "mode=exact")) {
      assertThat(later.run(below(2_000)).rows()).isEqualTo(complaintsBelow(2_000));
    }
    assertThat(llm.texts()).doesNotHaveDuplicates().hasSize(2_000);
  }

  @Test
  void aCopyOrASavedTableThatDoesNotFitChangesNothing() throws IOException {
    Path data = home.resolve("data");
    try (var packed = new GZIPOutputStream(Files.newOutputStream(data.resolve("packed.csv.gz")))) {
      Files.copy(data.resolve("notes.csv"), packed);
    }
    try (Child child = child("one")) {
      assertThat(child.run("CREATE TABLE saved AS SELECT 7 AS id").rows()).isEmpty();
      List<Path> files = MoreFiles.listFiles(data);
      limit(child, 10_000);
      assertThat(child.run("CREATE OR REPLACE TABLE saved AS SELECT * FROM notes").line())
          .contains("saved.parquet", "no room", "it is as it was");
      assertThat(child.run("SELECT count(*) FROM packed").line())
          .contains("temporary folder", "Make room");
      assertThat(child.run("SELECT id FROM saved").rows()).containsExactly(7L);
      assertThat(MoreFiles.listFiles(data)).containsExactlyInAnyOrderElementsOf(files);
      limit(child, PLENTY);
      assertThat(child.run("SELECT count(*) FROM packed").rows()).containsExactly((long) NOTES);
    }
  }

  @Test
  void aCacheOfVectorsThatDoesNotFitIsDoneWithout() throws IOException {
    String nearest =
        "SELECT id FROM notes WHERE id < 3000 ORDER BY SIMILARITY(body, 'note 77 broken') DESC, id LIMIT 5";
    try (Child child = child("one", "mode=exact")) {
      assertThat(child.run(below(10)).rows()).isEqualTo(complaintsBelow(10));
      limit(child, 100_000);
      List<Long> rows = child.run(nearest).rows();
      limit(child, PLENTY);
      assertThat(child.run(nearest).rows()).hasSize(5).isEqualTo(rows);
    }
  }
}
