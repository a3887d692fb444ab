package dev.tufa.planner.memory;

import dev.tufa.core.store.Memories;
import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.command.Text;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.parse.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** {@code REMEMBER [DEFINITION | QUIRK | QUERY] 'text' [AS query]}. */
public record Remember(Memories.Kind kind, Text text, Optional<Example> example)
    implements Command {
  private static final String USAGE =
      "REMEMBER DEFINITION '...', REMEMBER QUIRK '...' or REMEMBER QUERY 'the question' AS SELECT ..., with no ? in the query";

  /** A query, and its text as it was typed. */
  public record Example(String sql, Statement.Query query) {}

  public static Command read(Words words) {
    Optional<Memories.Kind> kind =
        Arrays.stream(Memories.Kind.values()).filter(one -> words.accept(one.name())).findFirst();
    Text text = Text.read(words, USAGE);
    Optional<Example> example =
        words.accept("AS")
            ? Optional.of(new Example(words.rest(), words.query(USAGE)))
            : Optional.empty();
    words.expectEnd(USAGE);
    if (example
        .map(given -> given.query().parameterCount() > 0)
        .orElse(kind.equals(Optional.of(Memories.Kind.QUERY)))) {
      throw words.misuse(USAGE);
    }
    return new Remember(
        kind.orElse(example.isPresent() ? Memories.Kind.QUERY : Memories.Kind.DEFINITION),
        text,
        example);
  }

  @Override
  public List<Column> columns() {
    return List.of(Column.of("id", "BIGINT"));
  }

  @Override
  public List<List<Optional<String>>> run(Desk desk) {
    // The query is checked, but not run.
    example.ifPresent(given -> desk.plan(given.query(), 0).columns(desk.workspace()));
    Memories memories = desk.recollection().records().memories();
    if (!memories.isLasting()) {
      desk.meter().warn("With store=none, memories last only until the connection closes.");
    }
    long id =
        memories.add(
            kind, text.value(desk), example.map(Example::sql), desk.recollection().conversation());
    return List.of(List.of(Optional.of(Long.toString(id))));
  }
}
