package dev.tufa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.jdbc.StatementListener;
import dev.tufa.jdbc.TufaConnection;
import dev.tufa.jdbc.TufaDataSource;
import dev.tufa.jdbc.TufaDriver;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the public classes offer must work for ever, so it names nothing that may be replaced. */
class PublicSurfaceTest {
  private static final Pattern CLASS_NAME = Pattern.compile("([a-z]\\w*\\.)+[A-Z]\\w*");

  @Test
  void methodsNameOnlyLastingTypes() {
    Stream<String> named =
        Stream.of(
                Tufa.class,
                Tufa.Builder.class,
                Query.class,
                Result.class,
                Cost.class,
                Progress.class,
                ScriptedLlm.class,
                TufaDriver.class,
                TufaDataSource.class,
                TufaConnection.class,
                StatementListener.class)
            .flatMap(type -> Stream.of(type.getMethods()))
            // An inherited method may be declared anywhere.
            .map(
                method ->
                    method
                        .toGenericString()
                        .replace(method.getDeclaringClass().getName() + ".", ""))
            .flatMap(signature -> CLASS_NAME.matcher(signature).results())
            .map(MatchResult::group);
    assertThat(named.distinct())
        .contains("dev.tufa.Query")
        .allMatch(
            Pattern.compile(
                    "(javax?|dev\\.langchain4j|org\\.apache\\.arrow)\\..*|dev\\.tufa(\\.jdbc)?\\.\\w+")
                .asMatchPredicate());
  }
}
