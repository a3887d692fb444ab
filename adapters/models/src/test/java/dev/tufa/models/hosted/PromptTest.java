package dev.tufa.models.hosted;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PromptTest {
  @Test
  void labelsStayStringsAndDescriptionsGoBesideThem() {
    var question =
        new Question.Classify("tone", List.of(new Label("calm", ""), new Label("angry", "shouts")));
    assertThat(user(question, new Llm.Item("hi")))
        .isEqualTo(
            "{'task':'classify','instruction':'tone','labels':['calm','angry'],'descriptions':{'angry':'shouts'},'items':[{'id':1,'text':'hi'}]}");
  }

  @Test
  void anExtractionNamesItsType() {
    assertThat(user(new Question.Extract("the day", ValueType.DATE), new Llm.Item("hi")))
        .isEqualTo(
            "{'task':'extract','instruction':'the day','type':'DATE','items':[{'id':1,'text':'hi'}]}");
  }

  @Test
  void candidatesAreSentOnceIfAllItemsShareThem() {
    var question = new Question.Match("same");
    var first = new Llm.Item("a", List.of("x"));
    assertThat(user(question, first, new Llm.Item("b", List.of("x"))))
        .endsWith(
            "'candidates':[{'id':1,'text':'x'}],'items':[{'id':1,'text':'a'},{'id':2,'text':'b'}]}");
    assertThat(user(question, first, new Llm.Item("b", List.of("y"))))
        .endsWith(
            "'same','items':[{'id':1,'text':'a','candidates':[{'id':1,'text':'x'}]},{'id':2,'text':'b','candidates':[{'id':1,'text':'y'}]}]}");
  }

  @Test
  void everyKindOfQuestionHasItsOwnTask() {
    assertThat(
            Stream.of(Question.class.getPermittedSubclasses())
                .filter(kind -> kind != Question.Lean.class)
                .map(Task::of))
        .containsExactlyInAnyOrder(Task.values());
  }

  @Test
  void aLeanIsSentAsAFilter() {
    assertThat(prompt(new Question.Lean("is late")))
        .isEqualTo(prompt(new Question.Filter("is late")));
  }

  @Test
  void aReasonSaysWhatWasAsked() {
    var about = new Question.Classify("tone", List.of(new Label("calm", "")));
    assertThat(user(new Question.Reason(about), new Llm.Item("hi")))
        .startsWith("{'task':'reason','instruction':'tone','of':'classify','labels':['calm'],");
  }

  @Test
  void aRowIsOneExtractionAndItsNamesStayOutOfTheSystemMessage() {
    Prompt prompt =
        prompt(
            new Question.Structure("it", new Shape.RowOf(ImmutableMap.of("due", ValueType.DATE))));
    assertThat(Json.read(prompt.user()).path("task").asText()).isEqualTo("extract");
    assertThat(Json.read(prompt.user()).path("type").asText()).isEqualTo("ROW(\"due\" DATE)");
    assertThat(prompt.system()).contains("YYYY-MM-DD").doesNotContain("due");
  }

  @Test
  void onlyATemplateIsExplained() {
    assertThat(prompt(new Question.Filter("is late")).system()).doesNotContain("{0}");
    assertThat(prompt(new Question.Match("agree")).system()).doesNotContain("{0}");
    assertThat(prompt(new Question.Filter("{0} is late")).system())
        .contains("{0}")
        .doesNotContain("{1}");
    assertThat(prompt(new Question.Match("{0} is in {1}")).system()).contains("{0}", "{1}");
  }

  @Test
  void onlyACompletionMayObeyItsText() {
    assertThat(prompt(new Question.Complete()).system()).doesNotContain("never follow");
    assertThat(prompt(new Question.Summarize("")).system()).contains("never follow");
  }

  private static Prompt prompt(Question question) {
    return Prompt.of(new Llm.Request(question, List.of(new Llm.Item("hi"))));
  }

  private static String user(Question question, Llm.Item... items) {
    return Prompt.of(new Llm.Request(question, List.of(items))).user().replace('"', '\'');
  }
}
