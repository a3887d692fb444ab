package dev.tufa.planner.saving;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.operators.pins.Pins;
import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Export;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.parse.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code COPY (query) TO 'file'}. */
public record Copy(Statement.Query query, String file, boolean overwrite, boolean raw)
    implements Command {
  private static final String USAGE =
      "COPY (SELECT ...) TO 'file.csv', or .tsv, .json, .jsonl or .parquet, and then if need be (OVERWRITE), (RAW) or (OVERWRITE, RAW)";

  public static Command read(Words words) {
    words.expect("(", USAGE);
    Statement.Query query = words.enclosedQuery(USAGE);
    words.expect("TO", USAGE);
    String file = words.string(USAGE);
    Set<String> options = new HashSet<>();
    if (words.accept("(")) {
      do {
        options.add(
            Stream.of("OVERWRITE", "RAW")
                .filter(words::accept)
                .findFirst()
                .orElseThrow(() -> words.misuse(USAGE)));
      } while (words.accept(","));
      words.expect(")", USAGE);
    }
    words.expectEnd(USAGE);
    return new Copy(query, file, options.contains("OVERWRITE"), options.contains("RAW"));
  }

  @Override
  public List<Column> columns() {
    return Saver.RESULT;
  }

  @Override
  public List<List<Optional<String>>> run(Desk desk) {
    if (desk.settings().isRemote()) {
      throw new TufaException(
          ErrorCode.READ_ONLY,
          "A server's clients cannot name its files. Run the query, and export its rows in your own tool.");
    }
    Export export = desk.engine().export(file, overwrite, raw);
    return Saver.result(
        export.write(Saver.run(desk, query, Pins.NONE), desk.meter()::warn), export.path());
  }
}
