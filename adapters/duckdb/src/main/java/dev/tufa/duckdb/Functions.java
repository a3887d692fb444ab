package dev.tufa.duckdb;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import dev.tufa.duckdb.sql.DuckDbSql;
import dev.tufa.planner.engine.Engine.FunctionKind;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;

/** DuckDB's functions, and the types of their calls. */
final class Functions {
  /** These look at settings, files or DuckDB's own state, or run SQL that is given as text. */
  private static final Pattern WITHHELD =
      Pattern.compile(
          "__internal.*|pg_.*|has_.*_privilege|current_(setting|query.*|connection_id|transaction_id|database|catalog|schemas?|role|user)"
              + "|(session_)?user|getenv|getvariable|nextval|currval|setseed|sleep_ms|write_log|stats|txid_current"
              + "|json_(de)?serialize_(sql|plan)|get_block_size|format_type|in_search_path|(un)?nest|generate_subscripts|regexp_split_to_table");

  private static final String LIST =
      """
      SELECT DISTINCT lower(function_name), function_type = 'aggregate', stability = 'VOLATILE'
      FROM duckdb_functions() WHERE function_type IN ('scalar', 'macro', 'aggregate')
        AND regexp_full_match(function_name, '[A-Za-z_]\\w*')""";

  /** DuckDB's grammar knows these, so its list of functions leaves them out. */
  private static final ImmutableList<String> SYNTAX = ImmutableList.of("coalesce", "ifnull", "if");

  private final Database database;
  private final Supplier<Map<String, FunctionKind>> kinds = Suppliers.memoize(this::list);
  private final Cache<String, String> types = Caffeine.newBuilder().maximumSize(10_000).build();

  Functions(Database database) {
    this.database = database;
  }

  Map<String, FunctionKind> kinds() {
    return kinds.get();
  }

  /** DuckDB binds the call without running it, which takes about a millisecond. */
  String typeOf(RexCall call) {
    return types.get(DuckDbSql.probe(call), sql -> database.describe(sql).get(0).typeName());
  }

  Optional<String> textOf(RexCall constant) {
    return database.query(
        "SELECT CAST(c0 AS VARCHAR) FROM (" + DuckDbSql.probe(constant) + ")",
        rows -> {
          rows.next();
          return Optional.ofNullable(rows.getString(1));
        });
  }

  private Map<String, FunctionKind> list() {
    Map<String, FunctionKind> found = new TreeMap<>();
    SYNTAX.forEach(name -> found.put(name, FunctionKind.SCALAR));
    return database.query(
        LIST,
        rows -> {
          while (rows.next()) {
            if (!WITHHELD.matcher(rows.getString(1)).matches()) {
              found.put(
                  rows.getString(1),
                  rows.getBoolean(2)
                      ? FunctionKind.AGGREGATE
                      : rows.getBoolean(3) ? FunctionKind.VOLATILE : FunctionKind.SCALAR);
            }
          }
          return Collections.unmodifiableMap(found);
        });
  }
}
