package dev.tufa.operators.bulk;

import dev.tufa.core.question.Answer;
import java.util.Map;

/**
 * An answer for each of some {@link BulkRows}.
 *
 * @param failures the rows that the LLM failed on, whose answers are NULL in the pages
 */
public record BulkAnswers(Bulk<AnswerPage> pages, Map<Page.Row, Answer> failures) {}
