package dev.tufa.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** A subcommand: one operator on one set of data, and so one row of the table. */
abstract class Case implements Callable<Integer> {
  @ParentCommand @Nullable Main main;

  @Option(names = "--name", description = "What the table calls this case (default: its SQL).")
  @Nullable String name;

  @Option(
      names = "--text",
      paramLabel = "COLUMN",
      description = "The column of texts (default: text).")
  String text = "text";

  @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting for this case.")
  Map<String, String> settings = new LinkedHashMap<>();

  /** Reads the case's files. */
  abstract Trial trial();

  @Override
  public Integer call() throws IOException, SQLException {
    Main parent = requireNonNull(main);
    Trial trial = trial();
    parent
        .table()
        .add(requireNonNullElse(name, trial.sql()), trial, parent.runner(settings).run(trial));
    return 0;
  }

  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  static String by(String aspect) {
    return aspect.isEmpty() ? "" : " BY " + literal(aspect);
  }
}
