package dev.tufa.operators.routing;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Tier;
import dev.tufa.core.question.Answer;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Audits;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.audit.Rest;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.cascade.AuditWatch;
import dev.tufa.operators.cascade.Cascade;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.cascade.Rounds;
import dev.tufa.operators.learning.EmbedderChoice;
import dev.tufa.operators.stage.StageKey;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs the {@link Cascade} on rows that the engine's workers hold, or picks it up from the store.
 *
 * <p>The driver fetches a sample, the rows with stored answers, the most doubtful rows and the
 * audit's draws. All the others are known to it only as sums by label, which is all that a claim
 * needs of them. Each draw is made by the workers among all unsettled rows, so what the driver
 * happens to hold cannot bias it.
 */
public final class BulkCascade {
  private static final Errand LEARNING =
      new Errand("Learning from the model", "The figure is rough this early on.");

  /** A budget is checked by the tokens of so many rows. */
  private static final int PRICED = 2_000;

  /** The share of the rows that lack an answer is taken from so many. */
  private static final int LOOKED_UP = 8_000;

  private final StatementContext context;
  private final Asker asker;
  private final Topic topic;
  private final BulkRows input;
  private final double risk;
  private final boolean audited;
  private final Topic.Given given;
  private final Set<Fingerprint> questions;
  private final Fingerprint key;
  private final BulkCheckpoints checkpoints;
  private final Fetched fetched;
  private final StoredAnswers stored;
  private boolean rough;

  private BulkCascade(
      StatementContext context, Asker asker, Topic topic, BulkRows input, double risk) {
    this.context = context;
    this.asker = asker;
    this.topic = topic;
    this.input = input;
    this.risk = risk;
    this.audited = context.settings().get(Settings.MODE) == Mode.CERTIFIED;
    Bindings bindings = Bindings.of(topic.questions(), context.store(), asker);
    this.given = topic.given(bindings);
    this.stored = new StoredAnswers(context.withoutSmall(), topic, given);
    this.questions =
        topic.questions().stream()
            .map(question -> question.keyFor(context.llm().profile().id()))
            .collect(Collectors.toSet());
    this.key =
        StageKey.of(context, topic.name(), input, risk)
            .then(Fingerprint.of(context.embedder().name()))
            .then(bindings.fingerprint());
    this.checkpoints = new BulkCheckpoints(context.store(), key, questions, topic);
    this.fetched = new Fetched(input.columns(), rows -> topic.open(guessing(), rows));
  }

  /** Empty, with nothing asked, where every row is to be asked about. */
  public static Optional<BulkAnswers> run(
      StatementContext context, Asker asker, Topic topic, BulkRows input, double share) {
    double risk = Audits.risk(context.settings(), share);
    return context.settings().get(Settings.MODE) == Mode.EXACT || !topic.pays(input.size(), risk)
        ? Optional.empty()
        : new BulkCascade(context, asker, topic, input, risk).run();
  }

  private Optional<BulkAnswers> run() {
    Texts.check(List.of(input.longestText()));
    Optional<BulkCheckpoints.Saved> saved = checkpoints.find();
    if (saved.isPresent()) {
      rough = saved.get().rough();
      fetched.add(input.numbered(saved.get().numbers().toArray()));
    } else if (!scout()) {
      return Optional.empty();
    }
    context.meter().reused(fetched.answered());
    try (var guesser =
        new BulkGuesser(
            topic,
            fetched,
            router -> new Routing(guessing(), input, topic, given, router, fetched))) {
      var cascade = new Cascade(guesser, topic.claims(), risk, key, Rounds.ofLarge(input.size()));
      Audit audit = saved.isPresent() ? resume(saved.get(), guesser) : learn(cascade);
      if (saved.isEmpty() || !saved.get().finished()) {
        audit = audited ? prove(cascade, audit) : audit;
        save(audit, true);
      }
      return Optional.of(conclude(audit.ledger()));
    }
  }

  /** Fetches the rows to start from, unless too few rows lack an answer for a cascade to pay. */
  private boolean scout() {
    Page some = input.sample(LOOKED_UP, key);
    // One more is counted, since a sample that has no such row does not prove that there is none.
    double missing = Math.min(1, (stored.missing(some) + 1.0) / some.size());
    Scouting found = Scouting.of(input, given, questions, context.store(), key);
    if (!topic.pays(Math.min(found.open(), (int) (missing * input.size())), risk)) {
      return false;
    }
    fetched.add(found.sample().rows());
    DistinctRows sample = fetched.only(IntStream.range(0, fetched.size()));
    rough =
        IntStream.range(0, sample.columns())
            .anyMatch(
                column ->
                    EmbedderChoice.isRough(
                        context, sample.texts(column), (double) found.open() / sample.size()));
    fetched.add(found.answered().rows());
    return true;
  }

  private Audit learn(Cascade cascade) {
    Oracle oracle = fetched.oracle(() -> LEARNING);
    topic.rehearse(guessing(), fetched.only(Arrays.stream(cascade.sample(oracle))), risk, key);
    fetched.refresh();
    Audit audit = cascade.learn(oracle, audited);
    save(audit, false);
    return audit;
  }

  private Audit resume(BulkCheckpoints.Saved saved, BulkGuesser guesser) {
    Rest rest = guesser.use(saved.router()).way(saved.leaning());
    try (var in = new DataInputStream(saved.audit().openStream())) {
      return Audit.read(in, topic.claims(), fetched.weights(), Optional.of(rest));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Audit prove(Cascade cascade, Audit frozen) {
    int[] unsettled = frozen.ledger().unsettled();
    int[] priced = Arrays.copyOf(unsettled, Math.min(PRICED, unsettled.length));
    var watch =
        new AuditWatch(
            context.meter(),
            asker,
            fetched.panel().estimate(priced),
            priced.length,
            audit -> save(audit, false));
    return cascade.prove(frozen, fetched.oracle(watch::errand), watch);
  }

  private BulkAnswers conclude(Ledger ledger) {
    int[] settled = IntStream.range(0, ledger.size()).filter(ledger::settled).toArray();
    // Failures of an earlier run were not stored. Answering them now cannot hurt the promise.
    fetched.oracle(() -> Errand.PLAIN).ask(settled, 0);
    fetched.panel().warnOfFailures();
    Map<Long, Answer> asked = new HashMap<>();
    var way = (Routing.Way) ledger.rest().orElseThrow();
    Map<Page.Row, Answer> failures = new LinkedHashMap<>(way.givenFailures());
    for (int row : settled) {
      Answer answer = fetched.panel().answer(row);
      asked.put(fetched.get(row).number(), answer);
      if (answer instanceof Answer.Failed) {
        failures.put(fetched.get(row), answer);
      }
    }
    var overruled = new AtomicLong();
    Bulk<AnswerPage> pages =
        Scouting.mayMissAnswers(questions, context.store())
            ? way.answersOnDriver(page -> known(page, asked, overruled))
            : way.answers(asked);
    long guessed = ledger.guessedWeight() - overruled.get();
    long answered = Arrays.stream(settled).mapToLong(ledger::weight).sum() + overruled.get();
    context.meter().sawTexts((long) ledger.size() + ledger.unfetched());
    context.meter().decided(Tier.EMBEDDING, guessed);
    context.meter().decided(Tier.LLM, answered);
    if (guessed == 0) {
      context.meter().promise(Promise.EXACT);
    } else {
      topic.promise(ledger);
    }
    return new BulkAnswers(pages, failures);
  }

  /**
   * The answers for a page, with the stored ones that were not fetched, whose weight is added up.
   */
  private Map<Long, Answer> known(Page page, Map<Long, Answer> asked, AtomicLong overruled) {
    Map<Long, Answer> answers = stored.of(page);
    for (int row = 0; row < page.size(); row++) {
      Answer own = asked.get(page.number(row));
      if (own != null) {
        answers.put(page.number(row), own);
      } else if (answers.containsKey(page.number(row))) {
        overruled.addAndGet(page.weight(row));
      }
    }
    return answers;
  }

  private void save(Audit audit, boolean finished) {
    checkpoints.save(audit, fetched, rough, finished);
  }

  /** The small model is left out: it would have to run on the driver, for every row. */
  private StatementContext guessing() {
    return context.withoutSmall().with(rough ? context.embedder().rough() : context.embedder());
  }
}
