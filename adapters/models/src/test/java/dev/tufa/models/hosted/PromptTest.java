package dev.tufa.models.hosted;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import java.util.List;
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

  private static String user(Question question, Llm.Item... items) {
    return Prompt.of(new Llm.Request(question, List.of(items))).user().replace('"', '\'');
  }
}
