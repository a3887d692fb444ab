package dev.tufa.planner.memory;

import com.google.common.primitives.Longs;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.store.Records;
import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.command.Text;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.parse.Words;
import java.util.List;
import java.util.Optional;

/** {@code FORGET MEMORY id} and {@code FORGET CONVERSATION 'id'}. */
public record Forget(boolean memory, Text id) implements Command {
  private static final String USAGE =
      "FORGET MEMORY 7 or FORGET CONVERSATION '...', with one id from tufa.memories or tufa.events";

  public static Command read(Words words) {
    boolean memory = words.accept("MEMORY");
    if (!memory) {
      words.expect("CONVERSATION", USAGE);
    }
    Text id = words.digits().map(Text::of).orElseGet(() -> Text.read(words, USAGE));
    words.expectEnd(USAGE);
    return new Forget(memory, id);
  }

  @Override
  public List<Column> columns() {
    return List.of(Column.of("rows", "BIGINT"));
  }

  @Override
  public List<List<Optional<String>>> run(Desk desk) {
    Records records = desk.recollection().records();
    String given = id.value(desk);
    int rows = memory ? forgetMemory(records, given) : records.forget(given);
    if (rows == 0) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          memory
              ? "These sources have no such memory. SELECT id, text FROM tufa.memories lists them."
              : "These sources have no such conversation. SELECT DISTINCT conversation FROM tufa.events lists them.");
    }
    return List.of(List.of(Optional.of(Integer.toString(rows))));
  }

  private static int forgetMemory(Records records, String id) {
    Long number = Longs.tryParse(id);
    return number != null && records.memories().forget(number) ? 1 : 0;
  }
}
