package dev.tufa.planner.system;

import static java.sql.JDBCType.BIGINT;
import static java.sql.JDBCType.DOUBLE;
import static java.sql.JDBCType.TIMESTAMP_WITH_TIMEZONE;
import static java.sql.JDBCType.VARCHAR;

import com.google.common.collect.Lists;
import dev.tufa.core.store.EventLog;
import dev.tufa.core.store.Memories.Memory;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.memory.Recollection;
import dev.tufa.planner.parse.Parser;
import java.util.List;
import java.util.Optional;

/** What is kept of conversations, as tufa.events and tufa.memories. */
final class RecordTables {
  /** An event, and whether the reader may see its words. */
  private record Seen(EventLog.Row row, boolean open) {
    EventLog.Entry entry() {
      return row.entry();
    }

    Optional<String> sql() {
      return open ? entry().sql() : entry().sql().map(Parser::withoutValues);
    }
  }

  private static final Layout<Seen> EVENTS =
      new Layout<Seen>()
          .with("conversation", "The conversation's id", VARCHAR, seen -> seen.row().conversation())
          .with("sequence", "Its place there, from 1", BIGINT, seen -> seen.row().sequence())
          .with("time", "When it happened", TIMESTAMP_WITH_TIMEZONE, seen -> seen.entry().time())
          .with("kind", "What happened", VARCHAR, seen -> seen.entry().kind())
          .maybe("tool", "The tool that was called", VARCHAR, seen -> seen.entry().tool())
          .maybe("sql", "The tool's statement", VARCHAR, Seen::sql)
          .with("tokens", "The tokens that it took", BIGINT, seen -> seen.entry().tokens())
          .with("dollars", "What it cost", DOUBLE, seen -> seen.entry().dollars())
          .maybe(
              "error",
              "Why it failed, or NULL",
              VARCHAR,
              seen -> seen.entry().error().map(error -> seen.open() ? error : "failed"))
          .maybe(
              "body",
              "All of the event, as JSON",
              VARCHAR,
              seen -> Optional.of(seen.entry().body()).filter(body -> seen.open()));

  private static final Layout<Memory> MEMORIES =
      new Layout<Memory>()
          .with("id", "Its number, for FORGET MEMORY", BIGINT, Memory::id)
          .with("kind", "Definition, quirk or query", VARCHAR, memory -> memory.kind().word())
          .with("text", "What is remembered; search it with SIMILARITY", VARCHAR, Memory::text)
          .maybe("sql", "The query that goes with it", VARCHAR, Memory::sql)
          .with("time", "When it was noted", TIMESTAMP_WITH_TIMEZONE, Memory::time)
          .maybe("conversation", "Where it was noted, if in one", VARCHAR, Memory::conversation);

  private RecordTables() {}

  /** A server's client sees the words of no conversation but its own. */
  static List<Table> of(Recollection recollection, boolean remote, Engine engine) {
    EventLog log = recollection.records().events();
    return List.of(
        EVENTS.lazyTable(
            "events",
            "What happened in the agent's conversations",
            engine,
            (wanted, cancellation) ->
                Lists.reverse(log.conversations()).stream()
                    .flatMap(summary -> log.read(summary.conversation(), 0).stream())
                    .map(
                        row ->
                            new Seen(
                                row,
                                !remote
                                    || recollection
                                        .conversation()
                                        .equals(Optional.of(row.conversation()))))),
        MEMORIES.lazyTable(
            "memories",
            "Business definitions, quirks of the data and approved queries",
            engine,
            (wanted, cancellation) -> recollection.records().memories().all().stream()));
  }
}
