package dev.tufa.operators.acquire;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import java.util.List;

/**
 * Asks the model for rows, page by page, until it has no new one. Each page's question follows from
 * the pages before it, so a rerun finds them all in the store.
 */
public final class Acquirer {
  static final int MOST_ROWS = 1_000;
  static final int MOST_PAGES = 50;

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Errand ERRAND = new Errand("Listing rows", "");

  private final StatementContext context;
  private final Asker asker;

  public Acquirer(StatementContext context, Asker asker) {
    this.context = context;
    this.asker = asker.tolerant();
  }

  /** A value that holds all the rows as one JSON array. */
  public Answer acquire(Question.Acquire question) {
    int room = context.llm().profile().maxTokens();
    var listing = new Listing();
    boolean ended = false;
    for (int page = 1; page <= MOST_PAGES && !ended && listing.size() <= MOST_ROWS; page++) {
      int before = listing.size();
      page(question, listing.describe(room), page).forEach(listing::add);
      ended = listing.size() == before;
    }
    Meter meter = context.meter();
    meter.warn("The rows of ACQUIRE come from the model's memory, and may be wrong or incomplete.");
    if (!ended) {
      meter.warn(
          "ACQUIRE stopped at its limit of %s before the model had finished. Ask for the rows in narrower parts."
              .formatted(
                  listing.size() > MOST_ROWS
                      ? Figures.count(MOST_ROWS, "row")
                      : Figures.count(MOST_PAGES, "page")));
    } else if (listing.size() == 0) {
      meter.warn("The model listed no rows for ACQUIRE. Reword it, or choose a stronger model.");
    } else if (!listing.fits(room)) {
      meter.warn(
          "ACQUIRE has more rows than the model can be reminded of, so it may have ended early. Ask for the rows in narrower parts.");
    }
    return new Answer.Value(listing.json(MOST_ROWS));
  }

  private Iterable<JsonNode> page(Question.Acquire question, String listed, int page) {
    AnswerSheet sheet = asker.reuse(question, new Texts(List.of(listed)));
    context.meter().sawTexts(1);

    asker.ask(sheet, sheet.unasked(), ERRAND);
    Answer answer = sheet.get(0);
    if (answer instanceof Answer.Failed failure) {
      throw failed(page, failure.reason());
    }
    if (!(answer instanceof Answer.Value value)) {
      return List.of();
    }
    try {
      JsonNode rows = JSON.readTree(value.text());
      if (rows.isArray() && Streams.stream(rows).allMatch(row -> row.isObject() || row.isNull())) {
        return rows;
      }
      throw failed(page, "it is not a list of rows");
    } catch (JsonProcessingException e) {
      throw failed(page, "it is not JSON");
    }
  }

  private static TufaException failed(int page, String reason) {
    return new TufaException(
        ErrorCode.TOO_MANY_FAILURES,
        "The model gave no usable answer for page %s of ACQUIRE (%s), so rows would be missing. Run the statement again, or choose another model with the setting llm. Earlier pages are kept."
            .formatted(page, reason));
  }
}
