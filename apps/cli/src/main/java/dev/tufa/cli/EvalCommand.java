package dev.tufa.cli;

import dev.tufa.agent.eval.Evaluation;
import dev.tufa.agent.eval.Question;
import dev.tufa.agent.eval.Scores;
import dev.tufa.agent.eval.Scoresheet;
import dev.tufa.cli.terminal.Text;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.settings.Settings;
import dev.tufa.wiring.Parts;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tufa eval}: measures the agent on questions whose answers are known. */
@Command(
    name = "eval",
    description = {
      "Measure the agent on a file of questions with known answers.",
      "Each attempt starts afresh, and can change nothing. See docs/eval.md."
    })
final class EvalCommand implements Callable<Integer> {
  private static final int MOST_ROUNDS = 100;

  private final Surroundings surroundings;

  @Mixin private ConnectionOptions options = new ConnectionOptions();

  @Option(
      names = "--questions",
      order = 1,
      required = true,
      paramLabel = "FILE",
      description = "The questions and their answers, as in examples/questions.txt.")
  private Path file = Path.of("");

  @Option(
      names = "-k",
      order = 2,
      paramLabel = "N",
      description = "How often to attempt each question; 1 by default.")
  private int rounds = 1;

  @Option(
      names = "--budget",
      order = 3,
      paramLabel = "TOTAL",
      description =
          "The most that all attempts together may spend: tokens, '$2' or none. By default, the"
              + " setting budget, which also limits each attempt.")
  private @Nullable String budget;

  EvalCommand(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  @Override
  public Integer call() throws IOException {
    ConnectionOptions.Chosen chosen = options.chosen();
    Settings settings = chosen.resolve(surroundings.environment());
    if (chosen.places().isEmpty() && settings.sources().isEmpty()) {
      throw mistake("There is no source. Name the data that the questions are about.");
    } else if (rounds < 1 || rounds > MOST_ROUNDS) {
      throw mistake("-k must be a whole number from 1 to " + MOST_ROUNDS + ".");
    }
    Budget total = total(settings);
    PrintWriter error = surroundings.error();
    try (var interruption = new Interruption();
        var evaluation =
            new Evaluation(chosen.places(), settings, surroundings.environment(), Parts::speaker)) {
      interruption.cancels(evaluation::stop);
      List<Question> questions = evaluation.read(file);
      error.printf(
          "%s | %s each | %s | total budget: %s%n",
          Figures.count(questions.size(), "question"),
          Figures.count(rounds, "attempt"),
          Text.harmless(evaluation.model()),
          total);
      Scores scores =
          evaluation.run(
              questions,
              rounds,
              total,
              attempt -> error.println(Text.harmless(Scoresheet.line(attempt))));
      surroundings
          .output()
          .write(Text.harmless(String.join("\n", Scoresheet.lines(scores))) + "\n");
      surroundings.output().flush();
      return scores.cutShort().isEmpty() ? CommandLine.ExitCode.OK : Main.FAILED;
    }
  }

  private Budget total(Settings settings) {
    try {
      return budget == null
          ? settings.budget()
          : Settings.DEFAULTS.with(Settings.BUDGET.name(), budget).budget();
    } catch (TufaException e) {
      throw mistake("--budget must be " + Settings.BUDGET.valid() + ". In a shell, quote '$2'.");
    }
  }

  private static TufaException mistake(String message) {
    return new TufaException(ErrorCode.BAD_SETTING, message);
  }
}
