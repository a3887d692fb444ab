package dev.tufa.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerStoreTest {
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aNewFolderIsForItsOwnerAlone(@TempDir Path parent) throws IOException {
    AnswerStore.open(Optional.of(parent.resolve("store"))).close();

    assertThat(Files.getPosixFilePermissions(parent.resolve("store")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  private static final Fingerprint QUESTION = Fingerprint.of("question");
  private static final Fingerprint A = Fingerprint.of("a");
  private static final Fingerprint B = Fingerprint.of("b");

  @TempDir Path folder;

  private AnswerStore open() {
    return AnswerStore.open(Optional.of(folder));
  }

  private static Map<Fingerprint, Answer> numbered(int from, int to, String prefix) {
    Map<Fingerprint, Answer> answers = new HashMap<>();
    for (int i = from; i < to; i++) {
      answers.put(Fingerprint.of("text " + i), new Answer.Value(prefix + i));
    }
    return answers;
  }

  private void runSql(String sql) throws SQLException {
    String url = "jdbc:sqlite:" + folder.resolve(StoreFile.ANSWERS);
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  @Test
  void keepsEveryKindOfAnswerAndItsSeed() {
    Map<Fingerprint, Answer> answers = new HashMap<>();
    Stream.concat(
            Stream.of(Answer.YES, Answer.NO, Answer.NONE),
            Stream.of("1", "007", "", "日本語 🙂 \0 '").map(Answer.Value::new))
        .forEach(answer -> answers.put(Fingerprint.of(answer.toString()), answer));
    long seed;
    try (AnswerStore store = open()) {
      seed = store.seed();
      assertThat(store.save(QUESTION, answers)).isEqualTo(answers);
    }
    try (AnswerStore store = open()) {
      assertThat(store.find(QUESTION, answers.keySet())).isEqualTo(answers);
      assertThat(store.find(Fingerprint.of("another"), answers.keySet())).isEmpty();
      assertThat(store.seed()).isEqualTo(seed);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 1000, 250_000})
  void findsJustTheStoredSubjectsAmongFewOrMany(int count) {
    try (AnswerStore store = open()) {
      store.save(QUESTION, numbered(0, 100, "v"));
    }
    try (AnswerStore store = open()) {
      assertThat(store.find(QUESTION, numbered(95, 95 + count, "").keySet()))
          .isEqualTo(numbered(95, 100, "v"));
    }
  }

  @Test
  void firstAnswerStandsAcrossConnections() {
    try (AnswerStore first = open();
        AnswerStore second = open()) {
      assertThat(second.find(QUESTION, List.of(A))).isEmpty();
      first.save(QUESTION, Map.of(A, Answer.YES));
      var standing = Map.of(A, Answer.YES, B, Answer.NO);
      assertThat(second.save(QUESTION, Map.of(A, Answer.NO, B, Answer.NO))).isEqualTo(standing);
      assertThat(second.find(QUESTION, List.of(A, B))).isEqualTo(standing);
      assertThat(first.find(QUESTION, List.of(A, B))).isEqualTo(standing);
    }
  }

  @Test
  void racingConnectionsAgreeOnOneSeedAndOneAnswer() throws Exception {
    int racers = 8;
    var start = new CyclicBarrier(racers);
    Callable<List<Object>> racer =
        () -> {
          String name = "racer " + start.await();
          try (AnswerStore store = open()) {
            List<Object> seen = new ArrayList<>(List.of(store.seed()));
            for (int from = 0; from < 250; from += 25) {
              seen.add(store.save(QUESTION, numbered(from, from + 25, name)));
            }
            return seen;
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(racers);
    Set<List<Object>> outcomes = new HashSet<>();
    for (Future<List<Object>> outcome : threads.invokeAll(Collections.nCopies(racers, racer))) {
      outcomes.add(outcome.get());
    }
    threads.shutdown();
    assertThat(outcomes).hasSize(1);
  }

  @Test
  void refusesAFailedAnswerAndStaysUsable() {
    try (AnswerStore store = open()) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> store.save(QUESTION, Map.of(A, new Answer.Failed("cut off"))));
      assertThat(store.find(QUESTION, List.of(A))).isEmpty();
    }
  }

  @Test
  void replacesAStage() {
    try (AnswerStore store = open()) {
      assertThat(store.findStage(A)).isEmpty();
      store.saveStage(A, Set.of(QUESTION), new byte[] {1});
      store.saveStage(A, Set.of(QUESTION, B), new byte[] {2, 3});
      store.saveStage(B, Set.of(), new byte[0]);
    }
    try (AnswerStore store = open()) {
      assertThat(store.findStage(A).orElseThrow()).containsExactly(2, 3);
      assertThat(store.findStage(B).orElseThrow()).isEmpty();
    }
  }

  @Test
  void storesInMemoryShareNothing() {
    try (AnswerStore first = AnswerStore.open(Optional.empty());
        AnswerStore second = AnswerStore.open(Optional.empty())) {
      first.save(QUESTION, Map.of(A, Answer.YES));
      assertThat(first.find(QUESTION, List.of(A))).hasSize(1);
      assertThat(second.find(QUESTION, List.of(A))).isEmpty();
    }
  }

  @Test
  void opensAFolderWithAnAwkwardName() {
    Path awkward = folder.resolve("100% #1 mode=memory");
    AnswerStore.open(Optional.of(awkward)).close();
    assertThat(awkward.resolve(StoreFile.ANSWERS)).isNotEmptyFile();
  }

  @Test
  void refusesANewerFormat() throws SQLException {
    open().close();
    runSql("PRAGMA user_version = 3");
    assertThatThrownBy(this::open).hasMessageContainingAll("format 3", "Upgrade Tufa");
  }

  @Test
  void leavesAnotherProgramsFileAlone() throws Exception {
    runSql("CREATE TABLE recipes (name)");
    byte[] before = Files.readAllBytes(folder.resolve(StoreFile.ANSWERS));
    assertThatThrownBy(this::open).hasMessageContaining("Tufa did not make");
    assertThat(folder.resolve(StoreFile.ANSWERS)).hasBinaryContent(before);
  }

  @Test
  void namesTheCureForDamage() throws IOException {
    Files.writeString(folder.resolve(StoreFile.ANSWERS), "not a database ".repeat(100));
    assertThatThrownBy(this::open)
        .isInstanceOf(TufaException.class)
        .hasMessageContainingAll(folder.toString(), "damaged", "move it aside");
  }

  @Test
  void namesTheCureForAnUnwritablePlace() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    assertThatThrownBy(() -> AnswerStore.open(Optional.of(file)))
        .hasMessageContainingAll("cannot be written", "set store");
    Files.createDirectory(folder.resolve(StoreFile.ANSWERS));
    assertThatThrownBy(this::open).hasMessageContainingAll("cannot be written", "set store");
  }
}
