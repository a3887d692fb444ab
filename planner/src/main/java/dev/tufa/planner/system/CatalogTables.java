package dev.tufa.planner.system;

import static java.sql.JDBCType.BIGINT;
import static java.sql.JDBCType.BOOLEAN;
import static java.sql.JDBCType.DOUBLE;
import static java.sql.JDBCType.INTEGER;
import static java.sql.JDBCType.TIMESTAMP_WITH_TIMEZONE;
import static java.sql.JDBCType.VARCHAR;

import com.google.common.collect.Lists;
import dev.tufa.planner.catalog.Descriptions;
import dev.tufa.planner.catalog.SemanticCatalog;
import dev.tufa.planner.catalog.Summaries;
import dev.tufa.planner.catalog.join.SuggestedJoin;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The catalog as tufa.tables, tufa.columns and tufa.joins. */
final class CatalogTables {
  private static final String SCHEMA = "table_schema";
  private static final String NAME = "table_name";
  private static final String AUTHOR = "Who wrote that: person, source or model";
  private static final String BASIS =
      "What the figures are about: all rows, random rows or first rows";
  private static final String SUMMARY = "A text to search with SIMILARITY";

  private record Field(TableEntry entry, Column column, int position) {
    Optional<Profile.Values> values() {
      return entry.profile().flatMap(profile -> profile.of(column.name()));
    }

    Optional<String> end(int which) {
      return values().flatMap(values -> values.range().stream().skip(which).findFirst());
    }

    Optional<String> description() {
      return entry.description(column.name());
    }
  }

  private static final Layout<TableEntry> TABLES =
      new Layout<TableEntry>()
          .with(SCHEMA, "The table's schema", VARCHAR, entry -> entry.table().schema())
          .with(NAME, "The table's name", VARCHAR, entry -> entry.table().name())
          .with("kind", "Table, view or materialized view", VARCHAR, TableEntry::kind)
          .maybe(
              "description",
              "What it holds",
              VARCHAR,
              entry -> entry.description(Descriptions.TABLE))
          .maybe("described_by", AUTHOR, VARCHAR, entry -> entry.author(Descriptions.TABLE))
          .with(
              "summary",
              SUMMARY,
              VARCHAR,
              entry ->
                  Summaries.ofTable(
                      entry.table(), entry.columns(), entry.description(Descriptions.TABLE)))
          .maybe(
              "row_count",
              "How many rows it has, or NULL if they were not counted",
              BIGINT,
              entry -> entry.profile().map(Profile::rows))
          .maybe("profiled_from", BASIS, VARCHAR, TableEntry::basis)
          .maybe(
              "profiled_rows",
              "How many rows the figures are about",
              BIGINT,
              entry -> entry.profile().map(Profile::rowsRead))
          .maybe(
              "profiled_at",
              "When those were read",
              TIMESTAMP_WITH_TIMEZONE,
              entry -> entry.profile().map(profile -> Instant.ofEpochMilli(profile.madeAt())))
          .maybe("error", "Why it has no profile, or NULL", VARCHAR, TableEntry::fault);

  private static final Layout<Field> COLUMNS =
      new Layout<Field>()
          .with(SCHEMA, "The table's schema", VARCHAR, field -> field.entry().table().schema())
          .with(NAME, "The table's name", VARCHAR, field -> field.entry().table().name())
          .with("column_name", "The column's name", VARCHAR, field -> field.column().name())
          .with("ordinal_position", "Its place in the table, from 1", INTEGER, Field::position)
          .with("data_type", "Its type", VARCHAR, field -> field.column().typeName())
          .maybe("description", "What it holds", VARCHAR, Field::description)
          .maybe(
              "described_by", AUTHOR, VARCHAR, field -> field.entry().author(field.column().name()))
          .with(
              "summary",
              SUMMARY,
              VARCHAR,
              field ->
                  Summaries.ofColumn(
                      field.entry().table(),
                      field.column(),
                      field.description(),
                      field.entry().profile()))
          .maybe(
              "null_count",
              "How many rows are NULL",
              BIGINT,
              field -> field.values().map(Profile.Values::nulls))
          .maybe(
              "distinct_count",
              "How many other values there are",
              BIGINT,
              field -> field.values().map(Profile.Values::distinct))
          .maybe("min_value", "The lowest value", VARCHAR, field -> field.end(0))
          .maybe("max_value", "The highest value", VARCHAR, field -> field.end(1))
          .list(
              "common_values",
              "The values that repeat most",
              VARCHAR,
              field ->
                  field
                      .values()
                      .map(values -> Lists.transform(values.common(), Profile.Common::value)))
          .list(
              "common_counts",
              "How many rows have each of those",
              BIGINT,
              field ->
                  field
                      .values()
                      .map(values -> Lists.transform(values.common(), Profile.Common::rows)))
          .list(
              "samples",
              "Some of its values",
              VARCHAR,
              field -> field.values().map(Profile.Values::samples))
          .maybe("profiled_from", BASIS, VARCHAR, field -> field.entry().basis())
          .maybe(
              "profiled_rows",
              "How many rows the figures are about",
              BIGINT,
              field -> field.entry().profile().map(Profile::rowsRead));

  private static final Layout<SuggestedJoin> JOINS =
      new Layout<SuggestedJoin>()
          .with(
              "left_schema",
              "The schema of the table that refers",
              VARCHAR,
              join -> join.left().schema())
          .with("left_table", "The table that refers", VARCHAR, join -> join.left().name())
          .with("left_column", "The column that refers", VARCHAR, SuggestedJoin::leftColumn)
          .with(
              "right_schema",
              "The schema of the table with the key",
              VARCHAR,
              join -> join.right().schema())
          .with("right_table", "The table with the key", VARCHAR, join -> join.right().name())
          .with("right_column", "The key", VARCHAR, SuggestedJoin::rightColumn)
          .with(
              "join_condition",
              "SQL for ON, which cleans the keys",
              VARCHAR,
              SuggestedJoin::condition)
          .with(
              "match_share",
              "Of the left rows with a value, the share that find a partner",
              DOUBLE,
              SuggestedJoin::share)
          .with(
              "right_is_unique",
              "Whether no left row can find two",
              BOOLEAN,
              SuggestedJoin::rightIsUnique)
          .with(
              "sampled",
              "Whether only a part of either table was read",
              BOOLEAN,
              SuggestedJoin::sampled);

  private CatalogTables() {}

  /** The tables are listed only when one of these is read, since that contacts every database. */
  static List<Table> of(Supplier<List<Table>> tables, SemanticCatalog catalog, Engine engine) {
    return List.of(
        TABLES.lazyTable(
            "tables",
            "The sources' tables, with descriptions and sizes",
            engine,
            (wanted, cancellation) ->
                wanted.among(tables.get(), SCHEMA, NAME).stream()
                    .map(table -> new TableEntry(table, catalog, cancellation))),
        COLUMNS.lazyTable(
            "columns",
            "The sources' columns, with descriptions and profiles",
            engine,
            (wanted, cancellation) ->
                wanted.among(tables.get(), SCHEMA, NAME).stream()
                    .flatMap(
                        table ->
                            fields(
                                new TableEntry(table, catalog, cancellation),
                                wanted.namesOne(NAME)))),
        JOINS.lazyTable(
            "joins",
            "Likely joins, with the SQL that cleans their keys",
            engine,
            (wanted, cancellation) ->
                catalog
                    .joins(
                        wanted.among(tables.get(), "left_schema", "left_table"),
                        wanted.among(tables.get(), "right_schema", "right_table"),
                        tables.get().stream()
                            .filter(table -> table.kind() != Table.Kind.SYSTEM)
                            .toList(),
                        cancellation)
                    .stream()));
  }

  /** One broken file must not hide the others. Naming it gives its error. */
  private static Stream<Field> fields(TableEntry entry, boolean named) {
    List<Column> columns = named ? entry.table().columns() : entry.columns();
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new Field(entry, columns.get(i), i + 1));
  }
}
