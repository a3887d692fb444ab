package dev.tufa.spark.session;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.spark.cluster.Runner;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.jspecify.annotations.Nullable;

/** Words Spark's errors in one line, for someone who never saw the SQL that Tufa sent it. */
final class SparkErrors {
  private static final int MOST_CAUSES = 20;
  private static final int MOST_CHARACTERS = 500;

  private SparkErrors() {}

  /** Does some work with Spark, whose checked exceptions Java does not see. */
  @CanIgnoreReturnValue
  static <T> T worded(Callable<T> work) {
    return ContextLoader.call(
        () -> {
          try {
            return work.call();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Cancellation.exception();
          } catch (Exception e) {
            throw of(e);
          }
        });
  }

  static TufaException connectSession() {
    return new TufaException(
        ErrorCode.UNSUPPORTED,
        "Tufa runs in Spark's driver, which a Spark Connect session does not reach. Use a classic session.");
  }

  static TufaException lostAnswers(String evidence, @Nullable Throwable cause) {
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "Answers were lost on their way through Spark's scratch folder. %s See that nothing deletes files there, and run the statement again. The store keeps what was paid for."
            .formatted(evidence),
        cause);
  }

  private static TufaException of(Exception error) {
    List<Throwable> causes =
        Stream.<Throwable>iterate(error, Objects::nonNull, Throwable::getCause)
            .limit(MOST_CAUSES)
            .toList();
    Optional<Throwable> ours = first(causes, TufaException.class::isInstance);
    if (ours.isPresent()) {
      return (TufaException) ours.get();
    }
    for (Throwable cause : causes) {
      if (cause instanceof SQLException task
          && String.valueOf(task.getSQLState()).startsWith(Runner.FAILURE_MARK)) {
        return new TufaException(
            ErrorCode.valueOf(task.getSQLState().substring(Runner.FAILURE_MARK.length())),
            String.valueOf(task.getMessage()));
      }
    }
    String root = line(causes.get(causes.size() - 1));
    if (mentions(causes, "OutOfMemoryError", "No space left on device", "maxResultSize")) {
      return new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "Spark ran out of memory or of disk space. Give it more, or select fewer rows or columns. "
              + root,
          error);
    }
    if (mentions(causes, "stopped SparkContext", "SparkContext was shut down")) {
      return new TufaException(
          ErrorCode.CONNECTION, "The Spark session has stopped. Connect again.", error);
    }
    Optional<Throwable> lost = first(causes, PartFunctions.LostPart.class::isInstance);
    if (lost.isPresent()) {
      return lostAnswers(line(lost.get()), error);
    }
    Optional<Throwable> file = first(causes, SparkErrors::isOfFile);
    if (file.isPresent()) {
      return new TufaException(
          ErrorCode.BAD_SOURCE,
          line(file.get()) + " See that it is whole, and that every executor can read it.",
          error);
    }
    return first(causes, SparkErrors::isOfValue)
        .map(cause -> new TufaException(ErrorCode.DATA, line(cause), error))
        .orElseGet(
            () ->
                error instanceof AnalysisException analysis
                    ? new TufaException(
                        ErrorCode.UNSUPPORTED,
                        "Spark cannot run this query. %s Write it another way, or use engine=duckdb."
                            .formatted(reason(analysis)),
                        error)
                    : new TufaException(
                        ErrorCode.INTERNAL,
                        "Spark failed: %s Its log says more. The answers that arrived are kept."
                            .formatted(root),
                        error));
  }

  /** Spark's own words on a subquery are a dump of its plan. */
  private static String reason(AnalysisException error) {
    return String.valueOf(error.getCondition()).startsWith("UNSUPPORTED_SUBQUERY")
        ? "It does not support this form of subquery."
        : line(error);
  }

  private static boolean isOfFile(Throwable error) {
    return error instanceof SparkThrowable spark
        && String.valueOf(spark.getCondition()).matches("FAILED_READ_FILE.*|PATH_NOT_FOUND");
  }

  /** The classes of SQLSTATE for a wrong number of rows, a bad value, and a raised error. */
  private static boolean isOfValue(Throwable error) {
    return error instanceof ArithmeticException
        || error instanceof DateTimeException
        || (error instanceof SparkThrowable spark
            && String.valueOf(spark.getSqlState()).matches("(21|22|P0).*"));
  }

  private static Optional<Throwable> first(List<Throwable> causes, Predicate<Throwable> test) {
    return causes.stream().filter(test).findFirst();
  }

  private static boolean mentions(List<Throwable> causes, String... words) {
    return causes.stream().anyMatch(cause -> Stream.of(words).anyMatch(cause.toString()::contains))
        && causes.stream().noneMatch(SparkErrors::isOfValue);
  }

  /** Spark's advice on its own settings and functions would not help here. */
  private static String line(Throwable error) {
    String text =
        requireNonNullElse(error.getMessage(), error.toString())
            .strip()
            .replaceFirst("(?s)(\\s*SQLSTATE: |\\R\\s*(at |==|Driver stacktrace)).*", "")
            .replaceFirst("^\\[[A-Z_.\\d]+] ", "")
            .replaceFirst("(?s)\\s*If necessary set .*", "")
            .replace("`try_cast`", "TRY_CAST")
            .replaceFirst("(?s)\\s*Use [`']try_.*", "")
            .replaceAll("\\s+", " ");
    if (text.length() > MOST_CHARACTERS) {
      return text.substring(0, MOST_CHARACTERS) + "...";
    }
    return text.matches(".*[.?!]") ? text : text + ".";
  }
}
