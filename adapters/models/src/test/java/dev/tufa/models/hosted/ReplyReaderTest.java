package dev.tufa.models.hosted;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyReaderTest {
  private static final Question FILTER = new Question.Filter("is urgent");
  private static final List<Llm.Item> TWO = List.of(new Llm.Item("a"), new Llm.Item("b"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {'answers':[{'id':2,'value':false},{'id':1,'value':true}]}                        | true false
      Sure! ```json {'answers':[{'id':'1','value':'True'},{'id':2,'value':'no'}]} ```   | true false
      <think>{'answers':[]}</think>{'answers':[{'id':1,'value':true}]}                  | true failed
      <think>{'answers':[{'id':1,'value':true},{'id':2,'value':true}]}                  | failed failed
      {'answers':[{'id':1,'value':true},{'id':1,'value':true},{'id':2,'value':false}]}  | failed false
      {'answers':[{'id':0,'value':true},{'id':1,'value':false}]}                        | failed failed
      {'answers':[{'id':1,'value':true},{'id':2,'value':true},{'id':3,'value':false}]}  | failed failed
      {'answers':[{'id':1,'value':null},{'id':2,'value':0}]}                            | failed failed
      {'answers':[{'id':1},{'id':2,'value':[false]}]}                                   | failed failed
      {'answers':[{'id':1,'value':true,'value':false},{'id':2,'value':true}]}           | failed failed
      {'answers':[true,false]}                                                          | failed failed
      {'answers':[{'id':1,'value':true},{'id':2,'val                                    | failed failed
      """)
  void readsVerdictsById(String reply, String expected) {
    assertThat(read(FILTER, TWO, reply)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ' billing' | Billing
      'it'       | it
      'IT'       | IT
      'It'       | failed
      5          | 5
      'sales'    | failed
      null       | none
      """)
  void takesOnlyLabelsThatWereOffered(String value, String expected) {
    List<Label> labels =
        Stream.of("Billing", "it", "IT", "5").map(name -> new Label(name, "")).toList();
    assertThat(readValue(new Question.Classify("", labels), new Llm.Item("a"), value))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      INTEGER | '42'                   | 42
      INTEGER | 42.0                   | 42
      INTEGER | 42.5                   | failed
      INTEGER | 3000000000             | failed
      DECIMAL | 1234567890123456789.10 | 1234567890123456789.10
      DECIMAL | 1e999999999            | failed
      DATE    | '2024-02-30'           | failed
      VARCHAR | ' '                    | none
      VARCHAR | {'a':1}                | failed
      DATE    | null                   | none
      """)
  void castsValuesAndNeverGuesses(ValueType type, String value, String expected) {
    assertThat(readValue(new Question.Extract("it", type), new Llm.Item("a"), value))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      [3,'1'] | true false true
      []      | false false false
      [1,4]   | failed failed failed
      ['x']   | failed failed failed
      null    | failed failed failed
      false   | failed failed failed
      """)
  void answersForEachCandidate(String value, String expected) {
    var item = new Llm.Item("a", List.of("x", "y", "z"));
    assertThat(readValue(new Question.Match("same"), item, value)).isEqualTo(expected);
  }

  @Property(seed = "1")
  void noSlipInAReplyTurnsYesIntoNo(
      @ForAll @IntRange(max = 56) int at, @ForAll @IntRange(min = 32, max = 126) int character) {
    var reply = new StringBuilder("{'answers':[{'id':1,'value':true},{'id':2,'value':true}]}");
    reply.setCharAt(at, (char) character);
    assertThat(read(FILTER, TWO, reply.toString())).matches("(true|failed) (true|failed)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {'days':['2024-03-01',null],'n':7.0,'more':1} | {'n':'7','days':['2024-03-01',null]}
      {'n':null,'days':[]}                          | {'n':null,'days':[]}
      '{\\'n\\':1,\\'days\\':null}'                 | {'n':'1','days':null}
      {'n':1,'days':'[]'}                           | {'n':'1','days':[]}
      {'n':'seven','days':[]}                       | failed
      {'n':1,'days':['March']}                      | failed
      {'n':1,'days':'2024-03-01'}                   | failed
      {'n':1,'days':{}}                             | failed
      {'n':[1],'days':[]}                           | failed
      {'n':1}                                       | failed
      [1,[]]                                        | failed
      null                                          | none
      """)
  void readsEveryFieldOfARowOrNone(String value, String expected) {
    var row =
        new Shape.RowOf(
            ImmutableMap.of("n", ValueType.INTEGER, "days", new Shape.ArrayOf(ValueType.DATE)));
    assertThat(readValue(new Question.Structure("it", row), new Llm.Item("a"), value))
        .isEqualTo(expected.replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      score    | 0.25         | 0.25
      score    | '1'          | 1.0
      score    | 7            | failed
      score    | -0.1         | failed
      score    | 'high'       | failed
      score    | null         | none
      lean     | true         | 1
      lean     | false        | 0
      lean     | 0.7          | failed
      acquire  | [{'n':1}]    | [{'n':'1'}]
      acquire  | []           | []
      acquire  | {'n':1}      | failed
      acquire  | null         | none
      summary  | ' All late ' | All late
      summary  | ['a']        | failed
      name     | null         | none
      complete | 42           | 42
      reason   | ''           | none
      """)
  void readsTheOtherTasks(String task, String value, String expected) {
    Question question =
        switch (task) {
          case "score" -> new Question.Score("it");
          case "lean" -> new Question.Lean("it");
          case "acquire" ->
              new Question.Acquire("it", new Shape.RowOf(ImmutableMap.of("n", ValueType.INTEGER)));
          case "summary" -> new Question.Summarize("");
          case "name" -> new Question.NameGroup("");
          case "complete" -> new Question.Complete();
          default -> new Question.Reason(FILTER);
        };
    assertThat(readValue(question, new Llm.Item("a"), value))
        .isEqualTo(expected.replace('\'', '"'));
  }

  private static String readValue(Question question, Llm.Item item, String value) {
    return read(question, List.of(item), "{'answers':[{'id':1,'value':" + value + "}]}");
  }

  private static String read(Question question, List<Llm.Item> items, String reply) {
    return new ReplyReader(new Llm.Request(question, items), words -> words)
        .read(reply.replace('\'', '"')).stream().map(ReplyReaderTest::spell).collect(joining(" "));
  }

  private static String spell(Answer answer) {
    if (answer instanceof Answer.Verdict verdict) {
      return Boolean.toString(verdict.holds());
    } else if (answer instanceof Answer.Value value) {
      return value.text();
    }
    return answer instanceof Answer.None ? "none" : "failed";
  }
}
