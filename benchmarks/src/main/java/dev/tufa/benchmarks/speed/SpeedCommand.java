package dev.tufa.benchmarks.speed;

import com.google.common.collect.ImmutableMap;
import dev.tufa.benchmarks.Main;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Runs the races, and prints each one's figures as soon as it ends. */
@Command(
    name = "speed",
    description = "Times Tufa against yardsticks taken in the same run.",
    preprocessor = SpeedCommand.LastCase.class)
public final class SpeedCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  Main main;

  @Parameters(
      paramLabel = "RACE",
      description =
          "million, repeats, join, exact, cascade, tpch, start or spark (default: all but spark).")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--scale",
      paramLabel = "SHARE",
      description = "Multiplies every size (default: 1).")
  double scale = 1;

  @Option(
      names = "--sizes",
      paramLabel = "TEXTS",
      split = ",",
      description = "The sizes at which spark runs (default: 1000000,5000000).")
  List<Integer> sizes = List.of(1_000_000, 5_000_000);

  @Option(
      names = "--data",
      paramLabel = "FOLDER",
      description = "Keeps the generated tables here, for the next run.")
  @Nullable Path data;

  @Option(
      names = "--launcher",
      paramLabel = "FILE",
      description = "The command that start times (default: ./tufa).")
  Path launcher = Path.of("tufa");

  @Option(
      names = "--java-option",
      paramLabel = "FLAG",
      description = "One more flag for each JVM that runs a semantic statement.")
  List<String> javaOptions = new ArrayList<>();

  @ArgGroup(exclusive = false)
  @Nullable LabelledFile labelled;

  /** Lets no case follow, or the race join would be taken for the case of that name. */
  static final class LastCase implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete")
    public boolean preprocess(
        Stack<String> arguments,
        CommandSpec command,
        ArgSpec argument,
        Map<String, Object> information) {
      command.parent().subcommandsRepeatable(false);
      return false;
    }
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!(scale > 0 && scale <= 10)) {
      throw new TufaException(
          ErrorCode.BAD_SETTING, "The option --scale must be above 0, and at most 10.");
    }
    if (sizes.stream().anyMatch(size -> size < 1)) {
      throw new TufaException(ErrorCode.BAD_SETTING, "Each of the --sizes must be above 0.");
    }
    Map<String, Race> races = races();
    for (String name : names) {
      if (!races.containsKey(name)) {
        throw new TufaException(
            ErrorCode.BAD_SETTING,
            "There is no race '%s'. Choose among %s."
                .formatted(name, String.join(", ", races.keySet())));
      }
    }
    int status = 0;
    try (var track = new Track(main.environment(), main.settings(), javaOptions, scale, data)) {
      PrintWriter output = main.output();
      output.println(Figure.HEADER);
      for (Map.Entry<String, Race> race : races.entrySet()) {
        if (names.isEmpty()
            ? !(race.getValue() instanceof SparkRace)
            : names.contains(race.getKey())) {
          try {
            race.getValue().run(track).forEach(figure -> output.println(figure.row()));
          } catch (IOException | SQLException e) {
            output.println(Figure.failure(race.getKey(), String.valueOf(e.getMessage())));
            status = 1;
          }
        }
      }
    }
    return status;
  }

  private ImmutableMap<String, Race> races() {
    IntFunction<Texts> texts = labelled == null ? Messages::make : labelled.read();
    return ImmutableMap.of(
        "million",
        new MillionRace(texts),
        "repeats",
        new RepeatsRace(texts),
        "join",
        new JoinRace(),
        "exact",
        new ExactRace(texts),
        "cascade",
        new CascadeRace(texts),
        "tpch",
        new TpchRace(),
        "start",
        new StartRace(launcher),
        "spark",
        new SparkRace(texts, sizes));
  }
}
