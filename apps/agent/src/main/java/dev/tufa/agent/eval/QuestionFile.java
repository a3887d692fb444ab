package dev.tufa.agent.eval;

import com.google.common.collect.Lists;
import dev.tufa.agent.eval.Fields.Field;
import dev.tufa.agent.eval.Fields.Mistake;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.store.Memories;
import dev.tufa.duckdb.files.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a file of questions, whose format docs/eval.md gives. All of it is checked first. */
public final class QuestionFile {
  private static final long MOST_BYTES = 16 << 20;

  private QuestionFile() {}

  public static List<Question> read(Path file) {
    List<List<Field>> groups = new ArrayList<>();
    List<Question> questions = new ArrayList<>();
    try {
      for (Field field : Fields.read(lines(file))) {
        if (field.value().isEmpty()) {
          throw new Mistake(field.line(), "has nothing after its colon. Add the value.");
        } else if (field.name().equals("question")) {
          groups.add(new ArrayList<>());
        } else if (groups.isEmpty()) {
          throw new Mistake(field.line(), "comes before any question. Put 'question: ...' first.");
        }
        groups.get(groups.size() - 1).add(field);
      }
      groups.forEach(group -> questions.add(question(questions.size() + 1, group)));
    } catch (Mistake e) {
      throw refusal("Line %d of %s %s".formatted(e.line, file, e.getMessage()));
    }
    if (questions.isEmpty()) {
      throw refusal(
          file + " has no question. Write a line 'question: ...', and under it 'number: 42'.");
    }
    return questions;
  }

  private static List<String> lines(Path file) {
    if (!Files.isRegularFile(file)) {
      throw refusal("There is no file " + file + ". Give --questions the path of a text file.");
    } else if (file.toFile().length() > MOST_BYTES) {
      throw refusal(file + " has over 16 MB. Split its questions among several files.");
    }
    try (BufferedReader reader = TextFile.decode(file)) {
      return reader.lines().toList();
    } catch (IOException | UncheckedIOException e) {
      throw refusal("Cannot read " + file + ". Check its permissions, and save it as UTF-8 text.");
    }
  }

  private static Question question(int number, List<Field> fields) {
    List<Field> definitions =
        fields.stream().filter(field -> field.name().equals("definition")).toList();
    for (Field definition : definitions) {
      try {
        Memories.check(definition.value(), Optional.empty());
      } catch (TufaException e) {
        throw new Mistake(definition.line(), "has too long a definition. Split it into several.");
      }
    }
    return new Question(
        number,
        fields.get(0).value(),
        List.copyOf(Lists.transform(definitions, Field::value)),
        expected(fields),
        only(fields, "sql", "query").map(Field::value));
  }

  private static Expected expected(List<Field> fields) {
    Field answer =
        only(fields, "number|text|set", "answer")
            .orElseThrow(
                () ->
                    new Mistake(
                        fields.get(0).line(),
                        "has a question with no answer. Add a line for its number, text or set."));
    Optional<Field> tolerance = only(fields, "tolerance", "tolerance");
    if (answer.name().equals("number")) {
      BigDecimal number = number(answer);
      return new Expected.Amount(
          number, tolerance.map(given -> tolerance(given, number)).orElse(BigDecimal.ZERO));
    } else if (tolerance.isPresent()) {
      throw new Mistake(
          tolerance.get().line(), "has a tolerance, which only a number takes. Remove it.");
    } else if (answer.name().equals("text")) {
      return new Expected.Text(answer.value());
    }
    List<String> items = Expected.Items.split(answer.value());
    if (items.isEmpty() || (!answer.value().contains(";") && answer.value().contains(","))) {
      throw new Mistake(
          answer.line(),
          "needs items with a semicolon between them, or after one that stands alone.");
    }
    return new Expected.Items(items);
  }

  /** 1,234 is a whole number to some and a fraction to others, so no comma is taken. */
  private static BigDecimal number(Field field) {
    return Expected.Amount.parse(field.value())
        .filter(number -> !field.value().contains(","))
        .orElseThrow(
            () ->
                new Mistake(
                    field.line(),
                    "needs a number such as 1234.5, with a point for decimals and no comma."));
  }

  private static BigDecimal tolerance(Field field, BigDecimal number) {
    BigDecimal given = number(field);
    if (given.signum() < 0) {
      throw new Mistake(field.line(), "has a tolerance below zero. Write one such as 0.01 or 2%.");
    }
    return field.value().contains("%") ? number.abs().multiply(given).movePointLeft(2) : given;
  }

  private static Optional<Field> only(List<Field> fields, String names, String what) {
    return fields.stream()
        .filter(field -> field.name().matches(names))
        .reduce(
            (first, second) -> {
              throw new Mistake(
                  second.line(),
                  "has a second %s for the question on line %d. Remove one, or put a question before it."
                      .formatted(what, fields.get(0).line()));
            });
  }

  private static TufaException refusal(String message) {
    return new TufaException(ErrorCode.BAD_SOURCE, message);
  }
}
