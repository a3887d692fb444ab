package dev.tufa.planner.validate;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.SqlText;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Words the validator's complaints, with the nearest name where one is unknown. */
record Mistakes(SqlText text, Catalog catalog, Set<String> aliases) {
  private static final Pattern NO_TABLE =
      Pattern.compile("Object '(.*?)' not found(?: within '(.*)')?");
  private static final Pattern NO_COLUMN =
      Pattern.compile(
          "(?:Column '(.*?)' not found in (?:any table|table '(.*)')|Unknown identifier '(.*)')");
  private static final Pattern NO_ALIAS = Pattern.compile("Table '(.*)' not found");

  TufaException explain(CalciteContextException error) {
    var position =
        new SqlParserPos(
            error.getPosLine(),
            error.getPosColumn(),
            error.getEndPosLine(),
            error.getEndPosColumn());
    return text.error(
        ErrorCode.INVALID_QUERY,
        message(String.valueOf(requireNonNull(error.getCause()).getMessage()), position),
        position);
  }

  private String message(String complaint, SqlParserPos position) {
    Matcher table = NO_TABLE.matcher(complaint);
    Matcher column = NO_COLUMN.matcher(complaint);
    Matcher alias = NO_ALIAS.matcher(complaint);
    if (table.matches()) {
      return noTable((table.group(2) == null ? "" : table.group(2) + ".") + table.group(1));
    } else if (column.matches()) {
      return noColumn(
          column.group(1) == null ? column.group(3) : column.group(1), column.group(2), position);
    } else if (alias.matches()) {
      return "No table in FROM is called '%s'. %s"
          .formatted(
              alias.group(1),
              Names.didYouMean(alias.group(1), others(catalog.tableNames(), alias.group(1))))
          .strip();
    } else if (complaint.endsWith("is not being grouped")) {
      return complaint + ". Add it to GROUP BY, or put it in an aggregate such as MIN.";
    } else if (complaint.startsWith("Duplicate relation name")) {
      return complaint + ". Give each an alias, as in: FROM crm.people a JOIN help.people b.";
    } else if (complaint.endsWith("is ambiguous")) {
      return complaint + ". Put its table's name and a dot in front of it.";
    }
    return complaint + ".";
  }

  private String noTable(String name) {
    // Tufa's own tables are offered only to someone who is looking for one.
    String own = Table.SYSTEM_SCHEMA + ".";
    boolean wantsOwn = name.toLowerCase(Locale.ROOT).startsWith(own);
    List<String> tables =
        catalog.tableNames().stream().filter(table -> wantsOwn || !table.startsWith(own)).toList();
    if (tables.isEmpty()) {
      return "There is no table '%s', nor any other. Give a file, a folder or a database that has tables as a source."
          .formatted(name);
    }
    return "There is no table '%s'. %sThe tables are %s."
        .formatted(name, Names.didYouMean(name, others(tables, name)), Names.list(tables));
  }

  private String noColumn(String name, @Nullable String table, SqlParserPos position) {
    String advice = Names.didYouMean(name, others(catalog.columnsSeen(), name));
    if (aliases.stream().anyMatch(name::equalsIgnoreCase)) {
      advice =
          "An alias from SELECT works only in GROUP BY, HAVING, QUALIFY and ORDER BY; elsewhere repeat its expression, or use a subquery. ";
    } else if (advice.isEmpty()
        && table == null
        && position.getLineNum() > 0
        && text.at(position).startsWith("\"")) {
      advice = "If it is a string, put it in single quotes. ";
    }
    String known =
        catalog.columnsSeen().isEmpty()
            ? ""
            : "The tables in this query have " + Names.list(catalog.columnsSeen()) + ".";
    return "There is no column '%s'%s. %s%s"
        .formatted(name, table == null ? "" : " in " + table, advice, known)
        .strip();
  }

  private List<String> others(Collection<String> names, String unknown) {
    return Stream.concat(names.stream(), aliases.stream())
        .filter(name -> !name.equalsIgnoreCase(unknown))
        .toList();
  }
}
