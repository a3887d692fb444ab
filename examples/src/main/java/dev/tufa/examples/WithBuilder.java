package dev.tufa.examples;

import dev.tufa.Result;
import dev.tufa.Tufa;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** An application's own records, sorted into topics. */
public final class WithBuilder {
  record Message(int id, String text) {}

  record Routed(int id, String topic) {}

  private static final List<Message> INBOX =
      List.of(
          new Message(1, "You charged my card twice for one kettle."),
          new Message(2, "The courier left my parcel at the wrong house."));

  private WithBuilder() {}

  /** For a better judge than the embedded model, add {@code .llm(chatModel)} to the builder. */
  public static void main(String[] arguments) throws SQLException {
    run(Tufa.builder(), System.out::println);
  }

  static void run(Tufa.Builder builder, Consumer<String> print) throws SQLException {
    try (Tufa tufa = builder.table("inbox", INBOX).set("budget", "$1").build()) {
      Result<Routed> result =
          tufa.query("SELECT id, CLASSIFY(text INTO 'payment', 'delivery') AS topic FROM inbox")
              .list(Routed.class);
      result.rows().forEach(routed -> print.accept(routed.id() + " goes to " + routed.topic()));
      print.accept(result.cost().summary());
    }
  }
}
