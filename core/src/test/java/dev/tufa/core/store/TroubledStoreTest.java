package dev.tufa.core.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A store that is full, read-only, damaged or old. */
@Timeout(60)
class TroubledStoreTest {
  private static final Fingerprint QUESTION = Fingerprint.of("question");
  private static final int PAGE = 4_096;

  @TempDir Path folder;
  @TempDir Path backup;

  private static Map<Fingerprint, Answer> answers(int from, int to) {
    Map<Fingerprint, Answer> answers = new HashMap<>();
    for (int i = from; i < to; i++) {
      answers.put(
          Fingerprint.of("text " + i),
          i % 3 == 0 ? new Answer.Value("value " + i) : Answer.of(i % 3 == 1));
    }
    return answers;
  }

  private AnswerStore open() {
    return AnswerStore.open(Optional.of(folder));
  }

  private Path file() {
    return folder.resolve(StoreFile.ANSWERS);
  }

  private Path log() {
    return folder.resolve(StoreFile.ANSWERS + "-wal");
  }

  /** Gives the file's bytes. */
  private byte[] save(int from, int to) throws IOException {
    try (AnswerStore store = open()) {
      store.save(QUESTION, answers(from, to));
    }
    return Files.readAllBytes(file());
  }

  private Map<Fingerprint, Answer> find(int count) {
    try (AnswerStore store = open()) {
      return store.find(QUESTION, answers(0, count).keySet());
    }
  }

  private void assertDamaged(int count) throws IOException {
    byte[] before = Files.readAllBytes(file());
    assertThatThrownBy(() -> find(count))
        .isInstanceOf(TufaException.class)
        .hasMessageContainingAll(folder.toString(), "is damaged", "move it aside");
    assertThat(file()).hasBinaryContent(before);
  }

  private static void limitPages(Database database, int pages) {
    database.select("PRAGMA max_page_count = " + pages, row -> row.getInt(1));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void repliesThatDidNotFitStopTheAskingAndAreSavedOnceThereIsRoom(boolean asksAgain) {
    Database database = new StoreFile(folder, StoreFile.ANSWERS, 0).open(true, Format::prepare);
    try (var store = new CachedStore(new SqliteStore(database, LockFile.NONE, () -> {}))) {
      store.save(QUESTION, answers(0, 10));
      limitPages(database, 1);
      assertThatThrownBy(() -> store.save(QUESTION, answers(10, 500)))
          .hasMessageContainingAll("out of space", "Free some");
      assertThatThrownBy(store::checkWritable).hasMessageContaining("out of space");
      assertThat(store.find(QUESTION, answers(0, 500).keySet())).isEqualTo(answers(0, 500));
      limitPages(database, 1_000);
      if (asksAgain) {
        store.checkWritable();
        assertThat(store.findAll(QUESTION, 1_000)).hasSize(500);
      }
    }
    assertThat(find(500)).isEqualTo(answers(0, 500));
  }

  @Test
  void aDiskThatIsNearlyFullStopsTheAskingWhileRepliesStillFit() {
    try (AnswerStore store = SqliteStore.inFolder(folder, Long.MAX_VALUE)) {
      assertThatThrownBy(store::checkWritable).hasMessageContainingAll("out of space", "Free some");
      store.save(QUESTION, answers(0, 400));
    }
    assertThat(find(400)).isEqualTo(answers(0, 400));
  }

  /** Permissions do not bind root. SQLite only reads a file whose byte 18 is over 2. */
  @ParameterizedTest
  @ValueSource(strings = {"file", "folder"})
  void aReadOnlyStoreServesItsAnswersAndTakesNone(String locked) throws IOException {
    byte[] bytes = save(0, 100);
    if (locked.equals("file")) {
      bytes[18] = 3;
      Files.write(file(), bytes);
    } else {
      // As in a folder that may not be written, the log cannot be made.
      Files.createSymbolicLink(log(), folder.resolve("nowhere/log"));
    }
    try (AnswerStore store = open()) {
      assertThatThrownBy(store::checkWritable)
          .hasMessageContainingAll("cannot be written", "set store");
      store.saveStage(QUESTION, Set.of(), new byte[] {1});
      assertThat(store.find(QUESTION, answers(0, 200).keySet())).isEqualTo(answers(0, 100));
    }
    assertThat(file()).hasBinaryContent(bytes);
  }

  @Test
  void aStoreThatWasDeletedTakesNoAnswers() throws IOException {
    try (AnswerStore store = open()) {
      store.checkWritable();
      MoreFiles.deleteDirectoryContents(folder);
      assertThatThrownBy(store::checkWritable).hasMessageContainingAll("removed", "Connect again");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {50, PAGE, 12 * PAGE, 15 * PAGE + 100})
  void aTruncatedFileIsRefused(int length) throws IOException {
    Files.write(file(), Arrays.copyOf(save(0, 1_000), length));
    assertDamaged(1_000);
  }

  @Test
  void nothingIsWrittenOnceAGarbledPageIsMet() throws IOException {
    byte[] bytes = save(0, 1_000);
    Arrays.fill(bytes, 15 * PAGE, 16 * PAGE, (byte) 0x5a);
    Files.write(file(), bytes);
    try (AnswerStore store = open()) {
      assertThatThrownBy(() -> store.findAll(QUESTION, 1_000)).hasMessageContaining("is damaged");
      assertThatThrownBy(store::checkWritable).hasMessageContaining("is damaged");
      assertThatThrownBy(() -> store.saveStage(QUESTION, Set.of(), new byte[1]))
          .hasMessageContaining("is damaged");
    }
    assertThat(file()).hasBinaryContent(bytes);
  }

  @Test
  void aChangedLetterIsNoticed() throws IOException {
    String bytes = new String(save(0, 10), ISO_8859_1);
    Files.writeString(file(), bytes.replace("value 3", "value 8"), ISO_8859_1);
    assertDamaged(10);
  }

  @Test
  void noFlippedBitsGiveAWrongAnswer() throws IOException {
    byte[] sound = save(0, 300);
    Map<Fingerprint, Answer> right = answers(0, 300);
    var random = new Random(1);
    int noticed = 0;
    for (int trial = 0; trial < 150; trial++) {
      byte[] bytes = sound.clone();
      for (int flip = 0; flip < 3; flip++) {
        bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
      }
      MoreFiles.deleteDirectoryContents(folder);
      Files.write(file(), bytes);
      try {
        assertThat(right.entrySet().containsAll(find(300).entrySet())).isTrue();
      } catch (TufaException e) {
        assertThat(e).hasMessageContaining("is damaged");
        noticed++;
      }
    }
    assertThat(noticed).isGreaterThan(30);
  }

  /** Copies the file and its log as a killed process would leave them. */
  private void saveAndCopy(int from, int to) throws IOException {
    try (AnswerStore store = open()) {
      store.save(QUESTION, answers(from, to));
      Files.copy(file(), backup.resolve("file"));
      Files.copy(log(), backup.resolve("log"));
    }
  }

  @Test
  void aMissingLogCostsOnlyItsOwnAnswers() throws IOException {
    save(0, 500);
    saveAndCopy(500, 600);
    Files.copy(backup.resolve("file"), file(), StandardCopyOption.REPLACE_EXISTING);
    assertThat(find(600)).isEqualTo(answers(0, 500));
  }

  @Test
  void aLogThatWasLeftBehindIsTakenIn() throws IOException {
    saveAndCopy(0, 100);
    Files.copy(backup.resolve("file"), file(), StandardCopyOption.REPLACE_EXISTING);
    Files.copy(backup.resolve("log"), log());
    assertThat(find(100)).isEqualTo(answers(0, 100));
  }

  @Test
  void aStaleLogIsNotWrittenIntoTheFile() throws IOException {
    save(0, 500);
    saveAndCopy(500, 505);
    save(505, 3_000);
    Files.copy(backup.resolve("log"), log());
    assertDamaged(3_000);
    Files.delete(log());
    assertThat(find(3_000)).isEqualTo(answers(0, 3_000));
  }

  @Test
  void aLogWhoseFileWasEmptiedIsKept() throws IOException {
    saveAndCopy(0, 100);
    Files.write(file(), new byte[0]);
    Files.copy(backup.resolve("log"), log());
    assertDamaged(100);
    assertThat(log()).hasSameBinaryContentAs(backup.resolve("log"));
  }

  @Test
  void theFirstFormatKeepsItsAnswers() throws IOException, SQLException {
    save(0, 2_000);
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file());
        var statement = connection.createStatement()) {
      statement.executeUpdate("ALTER TABLE answers DROP COLUMN checksum; PRAGMA user_version = 1");
    }
    assertThat(find(2_000)).isEqualTo(answers(0, 2_000));
  }

  @Test
  void aClaimThatIsNeverGivenUpIsWaitedForOnlySoLong() {
    List<Fingerprint> keys = List.of(QUESTION);
    try (AnswerStore stuck = open();
        LockFile locks = LockFile.in(folder)) {
      Claims.Claim held = stuck.claims().take(keys, new Cancellation());
      assertThat(locks.tryTake(keys)).isEmpty();
      new Claims(locks, Duration.ofMillis(40)).take(keys, new Cancellation()).close();
      var cancelled = new Cancellation();
      cancelled.cancel();
      var patient = new Claims(locks, Duration.ofDays(1));
      assertThatThrownBy(() -> patient.take(keys, cancelled)).hasMessageContaining("cancelled");
      held.close();
      patient.take(keys, new Cancellation()).close();
    }
  }
}
