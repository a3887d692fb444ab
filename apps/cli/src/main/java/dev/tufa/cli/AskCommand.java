package dev.tufa.cli;

import dev.tufa.agent.event.Approval;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tufa ask}: puts one question to the agent. */
@Command(
    name = "ask",
    customSynopsis = "tufa ask [OPTIONS] SOURCE... 'QUESTION'",
    description = {
      "Answer a question in plain words.",
      "The answer, with its SQL, cost and promises, goes to standard output; the steps go to"
          + " standard error. It needs a model that calls tools, as in --set llm=ollama:qwen3:4b."
    })
final class AskCommand implements Callable<Integer> {
  private final Surroundings surroundings;

  @Mixin private ConnectionOptions options = new ConnectionOptions();

  @Option(
      names = "--continue",
      order = 1,
      description =
          "Go on with the latest conversation about these sources. With no question, finish one that"
              + " was interrupted.")
  private boolean continued;

  @Option(
      names = "--approve",
      order = 2,
      paramLabel = "WHEN",
      description = "When to ask you before a call: never, changes (the default) or always.")
  private Approval approval = Approval.CHANGES;

  @Option(names = "--sql", order = 3, description = "Print the SQL, and do not run it.")
  private boolean sqlOnly;

  AskCommand(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  @Override
  public Integer call() {
    return new Asking(surroundings, options, continued, approval, sqlOnly).run();
  }
}
