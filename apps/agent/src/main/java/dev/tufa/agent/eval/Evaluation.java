package dev.tufa.agent.eval;

import com.google.common.collect.Iterables;
import dev.tufa.agent.Agent;
import dev.tufa.agent.conversation.Conversation;
import dev.tufa.agent.conversation.Limits;
import dev.tufa.agent.event.Approval;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Events;
import dev.tufa.core.Addresses;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.DailyBudget;
import dev.tufa.core.store.Memories;
import dev.tufa.models.talk.Speaker;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Asks each question several times. An attempt may only read, and has an empty store of its own, so
 * it learns nothing from the user's memories or from another attempt, and leaves nothing behind.
 */
public final class Evaluation implements AutoCloseable {
  private final List<String> places;
  private final Settings settings;
  private final Map<String, String> environment;

  /** Keeps the engine and the models open between attempts, and has the day's accounts. */
  private final Parts lasting;

  private final Speaker speaker;
  private volatile boolean stopped;

  private volatile Optional<Conversation> running = Optional.empty();

  /** Throws if the model cannot drive an agent. */
  public Evaluation(
      List<String> places,
      Settings settings,
      Map<String, String> environment,
      Function<Parts, Speaker> speakers) {
    this.places = places;
    this.settings = settings;
    this.environment = environment;
    lasting = new Parts(places, settings, environment, Supplied.NOTHING);
    try {
      speaker = speakers.apply(lasting);
    } catch (RuntimeException e) {
      lasting.close();
      throw e;
    }
  }

  public String model() {
    return speaker.profile().name();
  }

  /** Reads the questions, unless the agent could read them too. */
  public List<Question> read(Path file) {
    List<Question> questions = QuestionFile.read(file);
    for (String place : Iterables.concat(places, settings.sources().values())) {
      if (!Addresses.isDatabase(place) && liesIn(file, Addresses.path(place))) {
        throw new TufaException(
            ErrorCode.BAD_SOURCE,
            "%s lies in the source %s, where the agent could read the answers. Move it out."
                .formatted(file, place));
      }
    }
    return questions;
  }

  private static boolean liesIn(Path file, Path source) {
    try {
      return file.toRealPath().startsWith(source.toRealPath());
    } catch (IOException notThere) {
      return false;
    }
  }

  /**
   * Goes round the questions so many times, so that a run which is cut short covers them evenly.
   */
  public Scores run(List<Question> questions, int rounds, Budget total, Consumer<Attempt> heard) {
    DailyBudget daily = DailyBudget.of(settings, lasting.store());
    List<Attempt> attempts = new ArrayList<>();
    Bill spent = Bill.NONE;
    for (int round = 0; round < rounds; round++) {
      for (Question question : questions) {
        Budget left = total.after(spent).within(daily.left());
        List<Event> events = new ArrayList<>();
        Event.Ending ending = attempt(question, left, daily, events);
        spent = spent.plus(ending.evidence().bill());
        Optional<String> cut =
            ending instanceof Event.Failed failed
                ? cutShort(failed, left, total.after(spent), daily)
                : Optional.empty();
        if (cut.isPresent()) {
          return new Scores(questions, rounds, attempts, spent, cut);
        }
        attempts.add(Attempt.of(question, events, ending));
        heard.accept(Iterables.getLast(attempts));
      }
    }
    return new Scores(questions, rounds, attempts, spent, Optional.empty());
  }

  /** Why the run ends here, if the failure says nothing of the agent. */
  private Optional<String> cutShort(
      Event.Failed failed, Budget given, Budget leftOfTotal, DailyBudget daily) {
    Budget own = settings.budget();
    if (failed.cause() == Event.Cause.STOPPED) {
      return Optional.of("It was stopped.");
    } else if (failed.cause() == Event.Cause.BUDGET && !own.within(given).equals(own)) {
      return Optional.of(
          leftOfTotal.within(daily.left()).equals(leftOfTotal)
              ? "The total budget has only %s left. Raise --budget.".formatted(leftOfTotal)
              : "The next step does not fit: " + daily.shortfall() + ".");
    }
    // The model was never heard, as with a wrong key, and the next attempt would fare the same.
    return Optional.of(failed.message()).filter(message -> failed.evidence().steps() == 0);
  }

  private Event.Ending attempt(Question question, Budget left, DailyBudget daily, List<Event> log) {
    Settings apart =
        settings
            .with(Settings.STORE.name(), "none")
            .with(Settings.DAILY_BUDGET.name(), "none")
            .within(left)
            .forRemoteClient(/* writable= */ false);
    var parts = new Parts(places, apart, environment, Supplied.NOTHING);
    try (var agent =
        new Agent(parts, apart, speaker, Clock.system(ZoneId.systemDefault()), Limits.DEFAULTS)) {
      for (String definition : question.definitions()) {
        parts
            .memories()
            .add(Memories.Kind.DEFINITION, definition, Optional.empty(), Optional.empty());
      }
      Conversation conversation = agent.start();
      running = Optional.of(conversation);
      // No call needs approval, because the session refuses every change.
      return conversation.ask(
          FinalAnswer.request(question),
          Approval.NEVER,
          logged -> {
            log.add(logged.event());
            daily.charge(Events.bill(logged.event()));
            if (stopped) {
              conversation.stop();
            }
          });
    } finally {
      running = Optional.empty();
    }
  }

  /** Ends the run from any thread. It then gives the scores so far. */
  public void stop() {
    stopped = true;
    running.ifPresent(Conversation::stop);
  }

  @Override
  public void close() {
    lasting.close();
  }
}
