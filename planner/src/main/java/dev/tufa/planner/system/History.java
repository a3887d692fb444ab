package dev.tufa.planner.system;

import com.google.common.base.Ascii;
import com.google.common.collect.EvictingQueue;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Report;
import dev.tufa.core.meter.Unanswered;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.Accounts;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.core.store.PastStatement;
import dev.tufa.planner.parse.Parser;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The statements that have ended. A connection remembers its own in full. The store, which others
 * can read, gets those that had semantic work, without anything that could quote the user's data.
 */
public final class History {
  private static final int LONGEST_TEXT = 4_000;

  private final Supplier<AnswerStore> store;
  private final String llm;
  private final Queue<PastStatement> statements = EvictingQueue.create(Accounts.MOST_STATEMENTS);
  private final Queue<PastStatement.Failure> failures =
      EvictingQueue.create(Accounts.MOST_FAILURES);

  /** A statement, and whether this connection remembers it. */
  record Entry(PastStatement statement, boolean own) {}

  public History(Supplier<AnswerStore> store, String llm) {
    this.llm = llm;
    this.store = store;
  }

  /**
   * Notes a statement as it ends.
   *
   * @param usedStore whether it opened the store, which is not to be opened for history's sake
   */
  public void add(
      String sql,
      Settings settings,
      Meter meter,
      Optional<TufaException> error,
      boolean usedStore) {
    Report report = meter.report();
    List<Unanswered> unanswered = meter.failures();
    // SQL cannot set a key, but someone who tries must not find it listed.
    boolean secret = error.isPresent() && Settings.mentionsSecret(sql);
    var statement =
        new PastStatement(
            UUID.randomUUID().toString(),
            Instant.now().minus(report.time()).truncatedTo(ChronoUnit.MICROS),
            secret ? "" : cut(sql.strip()),
            error.map(e -> secret ? kind(e) : cut(e.getMessage())),
            llm,
            settings.get(Settings.MODE).name().toLowerCase(Locale.ROOT),
            new PastStatement.Cost(
                report.judgments(),
                report.reused(),
                report.unanswered(),
                report.bill(),
                report.time()),
            String.join("; ", report.promised()),
            proved(report.promises()));
    synchronized (this) {
      statements.add(statement);
      unanswered.forEach(text -> failures.add(new PastStatement.Failure(statement.id(), text)));
    }
    if (usedStore && (report.semantic() || error.isPresent())) {
      try {
        store
            .get()
            .accounts()
            .add(
                statement.withWords(cut(Parser.withoutValues(sql)), error.map(History::kind)),
                unanswered);
      } catch (TufaException e) {
        // The rows are paid for, and matter more than the record of them.
        meter.warn(
            "Other connections will not see this statement in tufa.queries. " + e.getMessage());
      }
    }
  }

  /** This connection's statements and the store's, oldest first. */
  List<Entry> statements() {
    Map<String, Entry> byId = new LinkedHashMap<>();
    store
        .get()
        .accounts()
        .statements()
        .forEach(past -> byId.put(past.id(), new Entry(past, false)));
    synchronized (this) {
      statements.forEach(past -> byId.put(past.id(), new Entry(past, true)));
    }
    return byId.values().stream()
        .sorted(Comparator.comparing(entry -> entry.statement().started()))
        .toList();
  }

  List<PastStatement.Failure> failures() {
    List<PastStatement.Failure> own;
    synchronized (this) {
      own = List.copyOf(failures);
    }
    Set<String> ids =
        own.stream().map(PastStatement.Failure::statement).collect(Collectors.toSet());
    return Stream.concat(
            store.get().accounts().failures().stream()
                .filter(failure -> !ids.contains(failure.statement())),
            own.stream())
        .toList();
  }

  private static Optional<Promise.Proved> proved(List<Promise> promises) {
    return promises.stream().anyMatch(Promise.Aimed.class::isInstance)
        ? Optional.empty()
        : promises.stream()
            .filter(Promise.Proved.class::isInstance)
            .map(Promise.Proved.class::cast)
            .reduce(
                (one, other) ->
                    new Promise.Proved(
                        Math.min(one.recall(), other.recall()),
                        Math.min(one.precision(), other.precision()),
                        Math.min(one.confidence(), other.confidence())));
  }

  private static String kind(TufaException error) {
    return "%s (SQLState %s)"
        .formatted(
            error.code().name().toLowerCase(Locale.ROOT).replace('_', ' '),
            error.code().sqlState());
  }

  private static String cut(String text) {
    return Ascii.truncate(text, LONGEST_TEXT, "...");
  }
}
