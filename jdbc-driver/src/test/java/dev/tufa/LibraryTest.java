package dev.tufa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Futures;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryTest {
  private static final String REFUNDS =
      "SELECT id FROM tickets WHERE body MEANS 'asks for a refund'";

  private static final List<Ticket> TICKETS =
      List.of(
          new Ticket(1, "a refund for order 17"),
          new Ticket(2, "the app is slow"),
          new Ticket(3, null));

  private final ScriptedLlm llm =
      new ScriptedLlm().means("asks for a refund", text -> text.contains("refund"));

  @TempDir Path folder;

  record Ticket(int id, String body) {}

  enum Size {
    SMALL,
    LARGE
  }

  record Part(String name, Size size, LocalDate made) {}

  record Everything(
      boolean isOpen,
      long count,
      Double share,
      BigDecimal price,
      UUID key,
      Size size,
      LocalDate day,
      LocalTime time,
      LocalDateTime local,
      Instant instant,
      List<String> tags,
      Part part,
      List<Part> parts) {}

  private Tufa.Builder builder() {
    return Tufa.builder().table("tickets", TICKETS).llm(llm);
  }

  @Test
  void givesRecordsWithProgressAndCost() throws SQLException {
    List<Progress> steps = new CopyOnWriteArrayList<>();
    try (Tufa tufa = builder().build()) {
      Query query = tufa.query("SELECT * FROM tickets WHERE body MEANS ?", "asks for a refund");
      Result<Ticket> first = query.onProgress(steps::add).list(Ticket.class);
      assertThat(first.rows()).containsExactly(TICKETS.get(0));
      assertThat(first.cost().judgments()).isEqualTo(2);
      assertThat(first.cost().promises()).containsExactly("exact");
      assertThat(steps).endsWith(new Progress("Asking the model", 2, 2, "judgments"));
      assertThat(query.list(Ticket.class).cost().reused()).isEqualTo(2);
    }
  }

  @Test
  void everyKindOfComponentComesBackAsItWent() throws SQLException {
    var part = new Part("a \"lid\", 'é'", Size.LARGE, LocalDate.of(1500, 2, 28));
    List<Everything> rows =
        List.of(
            new Everything(
                true,
                Long.MAX_VALUE,
                0.1,
                new BigDecimal("12345678901234567890.0123456789"),
                new UUID(1, 2),
                Size.SMALL,
                LocalDate.of(2024, 2, 29),
                LocalTime.NOON,
                LocalDateTime.of(2024, 3, 31, 2, 30, 0, 1_000),
                Instant.ofEpochSecond(1, 2_000),
                Arrays.asList("a,b", null, "NULL"),
                part,
                List.of(part)),
            new Everything(
                false, 0, null, null, null, null, null, null, null, null, null, null, List.of()));
    try (Tufa tufa = builder().table("things", rows).build()) {
      assertThat(tufa.query("SELECT * FROM things").list(Everything.class).rows()).isEqualTo(rows);
    }
  }

  /** As applications' records often are, for their own JSON. */
  record Annotated(@JsonProperty("full_name") String name, @JsonIgnore String note) {
    public int getLength() {
      return name.length();
    }
  }

  record Holder(Annotated held) {}

  @Test
  void recordsGoByTheirComponentsAlone() throws SQLException {
    var one = new Annotated("a", "b");
    try (Tufa tufa = builder().table("holders", List.of(new Holder(one))).build()) {
      assertThat(tufa.query("SELECT 'a' AS name, 'b' AS note").list(Annotated.class).rows())
          .containsExactly(one);
      assertThat(tufa.query("SELECT * FROM holders").list(Holder.class).rows())
          .containsExactly(new Holder(one));
    }
  }

  @Test
  void eachStatementSeesTheRecordsAsTheyAreThen() throws SQLException {
    List<Ticket> live = new ArrayList<>();
    try (Tufa tufa = builder().table("live", Ticket.class, live).build()) {
      Query count = tufa.query("SELECT COUNT(*) FROM live");
      assertThat(count.list(Long.class).rows()).containsExactly(0L);
      live.addAll(TICKETS);
      assertThat(count.list(Long.class).rows()).containsExactly(3L);
    }
  }

  @Test
  void takesAndGivesArrow() throws SQLException {
    Tufa built;
    try (var allocator = Tufa.newAllocator();
        var notes = new VarCharVector("note", allocator)) {
      notes.setSafe(0, "a refund".getBytes(UTF_8));
      notes.setSafe(1, "thanks".getBytes(UTF_8));
      notes.setValueCount(2);
      built = builder().table("notes", VectorSchemaRoot.of(notes)).build();
    }
    try (Tufa tufa = built) {
      List<String> seen = new ArrayList<>();
      tufa.query("SELECT upper(note) AS loud FROM notes WHERE note MEANS 'asks for a refund'")
          .forEachBatch(
              batch -> seen.add(batch.getRowCount() + " " + batch.getVector("loud").getObject(0)));
      assertThat(seen).containsExactly("1 A REFUND");
    }
  }

  @Test
  void theScriptAnswersEveryOperator() throws SQLException {
    llm.matches("are alike", (one, other) -> one.length() == other.length())
        .classify("", text -> text.contains("app") ? "bug" : null)
        .infer("the part", text -> new Part("lid", Size.SMALL, LocalDate.EPOCH))
        .score("urgency", text -> 0.25)
        .summarize("summarize the texts", text -> "all")
        .complete(text -> text + "!")
        .acquire("two tickets", TICKETS.subList(0, 2));
    String sql =
        """
        SELECT concat_ws(' ', CLASSIFY(t.body INTO 'bug', 'bill'), SCORE(t.body BY 'urgency'), AI_COMPLETE('hi'),
          (INFER('the part' FROM t.body AS ROW(name VARCHAR, made DATE))).made, round(SIMILARITY(t.body, 'The app is slow!'), 3),
          (SELECT SUMMARIZE(body) FROM tickets), (SELECT COUNT(DISTINCT c) FROM (SELECT CLUSTER(body INTO 2) AS c FROM tickets)))
        FROM tickets t JOIN TABLE(ACQUIRE('two tickets', 'id INTEGER, body VARCHAR')) a
          ON t.body MATCHES a.body USING 'are alike'
        WHERE a.id = 2""";
    try (Tufa tufa = builder().set("cache", folder.resolve("cache").toString()).build()) {
      assertThat(tufa.query(sql).list(String.class).rows())
          .containsExactly("bug 0.25 hi! 1970-01-01 1.0 all 2");
      assertThatThrownBy(() -> tufa.query("SELECT 'a' MEANS 'is new'").list(Boolean.class))
          .hasMessageContaining("Add means(\"is new\", ...)");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aClassThatDoesNotFitIsRefusedBeforeItCosts() throws SQLException {
    try (Tufa tufa = builder().build()) {
      assertThatThrownBy(() -> tufa.query(REFUNDS).list(Ticket.class))
          .hasMessageContaining("The component body of Ticket");
      assertThat(tufa.query(REFUNDS).list(Integer.class).cost().reused()).isZero();
      for (String id : List.of("NULL::INT", "1.5", "1e10::BIGINT")) {
        assertThatThrownBy(
                () -> tufa.query("SELECT " + id + " AS id, '' AS body").list(Ticket.class))
            .isInstanceOf(SQLException.class)
            .hasMessageContaining("does not fit Ticket.id");
      }
    }
  }

  @Test
  void aModelsFailureNamesNoKey() throws SQLException {
    var broken =
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            throw new AuthenticationException("Incorrect key sk-abcdefghijklmnopqrstuvwxyz");
          }
        };
    try (Tufa tufa = builder().llm(broken).set("store", "none").set("small", "none").build()) {
      assertThatThrownBy(() -> tufa.query(REFUNDS).list(Integer.class))
          .hasMessageContaining("Incorrect key ***")
          .hasFieldOrPropertyWithValue("SQLState", "38001");
    }
  }

  @Test
  void anEmbeddingModelSeesEachTextOnce() throws SQLException {
    List<String> embedded = new CopyOnWriteArrayList<>();
    var model =
        new EmbeddingModel() {
          @Override
          public Response<List<Embedding>> embedAll(List<TextSegment> texts) {
            texts.forEach(text -> embedded.add(text.text()));
            return Response.from(
                texts.stream()
                    .map(
                        text ->
                            Embedding.from(
                                text.text().contains("app")
                                    ? new float[] {3, 0}
                                    : new float[] {0, 2}))
                    .toList());
          }
        };
    try (Tufa tufa = builder().embeddingModel(model).set("cache", folder.toString()).build()) {
      for (int run = 0; run < 2; run++) {
        assertThat(
                tufa.query("SELECT SIMILARITY(body, 'app') FROM tickets").list(Double.class).rows())
            .containsExactly(0.0, 1.0, null);
      }
    }
    assertThat(embedded).contains("the app is slow").doesNotHaveDuplicates();
  }

  @Test
  void closingStopsStatementsAndConnections() throws SQLException {
    Tufa tufa = builder().build();
    llm.means(
        "asks for a refund",
        text -> {
          tufa.close();
          return true;
        });
    Connection idle = tufa.dataSource().getConnection();
    assertThatThrownBy(() -> tufa.query(REFUNDS).list(Integer.class))
        .hasFieldOrPropertyWithValue("SQLState", "57014");
    assertThat(idle.isClosed()).isTrue();
    assertThatThrownBy(() -> tufa.dataSource().getConnection()).hasMessageContaining("is closed");
  }

  @Test
  void twinsOfACascadeAskNoMoreThanOneAlone() throws Exception {
    List<Ticket> many =
        IntStream.range(0, 1_500)
            .mapToObj(i -> new Ticket(i, (i % 3 == 0 ? "a refund for " : "thanks for ") + i))
            .toList();
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Tufa tufa =
        Tufa.builder().table("tickets", many).llm(llm).set("mode", "certified").build()) {
      Callable<Result<Integer>> run = () -> tufa.query(REFUNDS).list(Integer.class);
      List<Result<Integer>> results =
          Lists.transform(threads.invokeAll(Collections.nCopies(4, run)), Futures::getUnchecked);
      assertThat(results).filteredOn(result -> result.cost().judgments() > 0).hasSize(1);
      assertThat(results.stream().map(Result::rows).distinct()).hasSize(1);
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void takesEnumsAndALoneNullAsParameters() throws SQLException {
    try (Tufa tufa = builder().build()) {
      assertThat(tufa.query("SELECT ?", Size.LARGE).list(Size.class).rows())
          .containsExactly(Size.LARGE);
      assertThat(tufa.query("SELECT ? IS NULL", (Object[]) null).list(Boolean.class).rows())
          .containsExactly(true);
    }
    assertThatThrownBy(() -> builder().table("Tickets", TICKETS)).hasMessageContaining("already");
  }

  @Test
  void runsStatementsThatHaveNoRows() throws SQLException {
    try (Tufa tufa = builder().source(folder).build()) {
      Query create = tufa.query("CREATE VIEW refunds AS " + REFUNDS);
      assertThatThrownBy(() -> create.list(Long.class)).hasMessageContaining("execute()");
      create.execute();
      assertThat(tufa.query("SELECT * FROM refunds").list(Integer.class).rows()).containsExactly(1);
      assertThatThrownBy(() -> tufa.query(REFUNDS).execute()).hasMessageContaining("is no update");
      assertThatThrownBy(() -> tufa.query("SET budget = 1").execute())
          .hasMessageContaining("builder");
    }
  }

  @Test
  void theSettingsShowTheApplicationsModel() throws SQLException {
    try (Tufa tufa = builder().llm("mine", llm).build()) {
      assertThat(
              tufa.query("SELECT /*+ mode(fast) */ value FROM tufa.settings WHERE name = 'llm'")
                  .list(String.class)
                  .rows())
          .containsExactly("mine");
    }
  }

  @Test
  void anApplicationsFaultIsNamedAsItsOwnWithWhatWasSpent() throws SQLException {
    llm.means(
        "is odd",
        text -> {
          throw new AssertionError("no such text");
        });
    try (Tufa tufa = builder().build()) {
      assertThatThrownBy(() -> tufa.query("SELECT 'a' MEANS 'is odd'").list(Boolean.class))
          .hasMessageContaining("A function of the ScriptedLlm failed (java.lang.AssertionError");
      Query watched = tufa.query(REFUNDS).onProgress(step -> Objects.checkIndex(step.done(), 2));
      assertThatThrownBy(() -> watched.list(Integer.class))
          .hasMessageContaining("The progress listener failed")
          .isInstanceOfSatisfying(
              SQLException.class,
              e -> assertThat(e.getNextException().getMessage()).contains("2 judgments"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e99999999", "1e-99999999", "1e38"})
  void aDecimalPastTheEnginesDigitsIsRefused(String number) throws SQLException {
    try (Tufa tufa = builder().build()) {
      assertThatThrownBy(() -> tufa.query("SELECT ?", new BigDecimal(number)).list(String.class))
          .hasMessageContaining("a DECIMAL holds 38");
    }
  }
}
