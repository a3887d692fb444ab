package dev.tufa.planner.catalog;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.tufa.core.Names;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.Operators;
import dev.tufa.operators.StatementContext;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Has the LLM describe a table and its columns from their names and profile. */
public record Describer(SemanticCatalog catalog, StatementContext context) {
  private static final Question.Summarize QUESTION =
      new Question.Summarize(
          "say in one short sentence what this table or column of a database holds");
  private static final int MOST_COLUMNS = 100;

  /**
   * Describes those of the columns that neither a person nor the source has described.
   *
   * @param columns their names, with {@link Descriptions#TABLE} for the table itself
   * @return what was saved, by those names
   */
  public Map<String, String> describe(Table table, List<String> columns) {
    Descriptions descriptions = catalog.descriptionsOf(table);
    // A table that takes no comments is refused before anything is paid for.
    var unused = descriptions.place();
    List<String> wanted =
        columns.stream()
            .filter(
                column ->
                    descriptions
                        .of(column)
                        .filter(entry -> entry.author() != Descriptions.Author.MODEL)
                        .isEmpty())
            .toList();
    Map<String, String> saved = new LinkedHashMap<>();
    if (wanted.isEmpty()) {
      return saved;
    }
    List<Column> all = table.columns();
    Optional<Profile> profile =
        Attempt.of(() -> catalog.profiles().of(table, context.cancellation())).value();
    List<Answer> answers =
        Operators.of(context)
            .summarize(
                QUESTION,
                wanted.stream()
                    .map(column -> List.of(facts(table, all, column, profile)))
                    .toList());
    for (int i = 0; i < wanted.size(); i++) {
      if (answers.get(i) instanceof Answer.Value answer
          && !answer.text().isBlank()
          && descriptions.suggest(
              wanted.get(i), answer.text().strip(), context.llm().profile().name())) {
        saved.put(wanted.get(i), answer.text().strip());
      }
    }
    return saved;
  }

  private static String facts(
      Table table, List<Column> all, String name, Optional<Profile> profile) {
    if (name.equals(Descriptions.TABLE)) {
      return "The table %s, with the columns:\n%s"
          .formatted(
              table.name(),
              all.stream()
                  .limit(MOST_COLUMNS)
                  .map(column -> facts(column, profile, 1))
                  .collect(joining("\n")));
    }
    Column column = all.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
    return "In the table %s (%s), the column %s"
        .formatted(
            table.name(),
            Names.list(Lists.transform(all, Column::name)),
            facts(column, profile, Integer.MAX_VALUE));
  }

  private static String facts(Column column, Optional<Profile> profile, int examples) {
    return column.name()
        + " of type "
        + column.typeName()
        + profile
            .flatMap(known -> known.of(column.name()))
            .filter(values -> !values.samples().isEmpty())
            .map(
                values ->
                    ", with values such as: "
                        + Summaries.examples(values).stream()
                            .limit(examples)
                            .collect(joining("; ")))
            .orElse("");
  }
}
