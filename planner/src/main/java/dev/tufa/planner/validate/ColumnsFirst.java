package dev.tufa.planner.validate;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.jspecify.annotations.Nullable;

/**
 * Inside an expression of ORDER BY or QUALIFY, DuckDB takes a name for a column if it can, where
 * Calcite takes it for an alias. Putting the table's name in front leaves Calcite no choice.
 */
final class ColumnsFirst extends SqlShuttle {
  private final SelectScope scope;

  ColumnsFirst(SelectScope scope) {
    this.scope = scope;
  }

  /** A name that is a whole key is an alias first, in both. */
  SqlNode sortKey(SqlNode key) {
    SqlNode value = key;
    while (value.isA(EnumSet.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
      value = ((SqlCall) value).operand(0);
    }
    return value instanceof SqlIdentifier ? key : requireNonNull(key.accept(this));
  }

  @Override
  public @Nullable SqlNode visit(SqlCall call) {
    return call.isA(SqlKind.QUERY) || call.getKind() == SqlKind.DOT ? call : super.visit(call);
  }

  @Override
  public SqlNode visit(SqlIdentifier name) {
    if (!name.isSimple()) {
      return name;
    }
    SqlNameMatcher names = scope.getValidator().getCatalogReader().nameMatcher();
    Set<String> tables = scope.findQualifyingTableNames(name.getSimple(), name, names).keySet();
    return tables.size() == 1
        ? name.add(0, tables.iterator().next(), name.getParserPosition())
        : name;
  }
}
