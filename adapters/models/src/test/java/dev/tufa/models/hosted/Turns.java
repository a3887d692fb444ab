package dev.tufa.models.hosted;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.models.Loopback.Step;
import java.util.List;

/** Streamed turns in each provider's form. Events are written with ' for ". */
final class Turns {
  private Turns() {}

  /** Says "Let me 看 it", thinks, calls query twice, and bills 100 tokens in and 20 out. */
  static List<String> calling(Protocol protocol) {
    return switch (protocol) {
      case OPENAI ->
          List.of(
              delta("'role':'assistant','content':'Let me ','reasoning_content':'SIGNED'"),
              delta("'content':'看 it'"),
              call("'index':0,'id':'a','function':{'name':'query','arguments':''}"),
              call("'index':1,'id':'b','function':{'name':'query','arguments':'{\\'sql\\':'}"),
              call("'index':0,'function':{'arguments':'{\\'sql\\':\\'A\\'}'}"),
              call("'index':1,'id':null,'function':{'name':'','arguments':'\\'B\\'}'}"),
              "{'choices':[{'delta':{},'finish_reason':'tool_calls'}]}",
              "{'choices':[],'usage':{'prompt_tokens':100,'completion_tokens':20}}",
              "[DONE]");
      case ANTHROPIC ->
          List.of(
              block(0, "'type':'text','text':'Let me '"),
              "{'type':'message_start','message':{'usage':{'input_tokens':100,'output_tokens':1}}}",
              more(0, "'type':'text_delta','text':'看 it'"),
              block(1, "'type':'thinking','thinking':''"),
              more(1, "'type':'thinking_delta','thinking':'Hm'"),
              more(1, "'type':'signature_delta','signature':'SIGNED'"),
              "{'type':'ping'}",
              block(2, "'type':'tool_use','id':'a','name':'query','input':{}"),
              more(2, "'type':'input_json_delta','partial_json':'{\\'sql\\':'"),
              more(2, "'type':'input_json_delta','partial_json':'\\'A\\'}'"),
              block(3, "'type':'tool_use','id':'b','name':'query','input':{}"),
              more(3, "'type':'input_json_delta','partial_json':'{\\'sql\\':\\'B\\'}'"),
              "{'type':'message_delta','delta':{'stop_reason':'tool_use'},'usage':{'output_tokens':20}}",
              "{'type':'message_stop'}");
      case GEMINI ->
          List.of(
              part("'text':'Let me '"),
              part("'text':'Hm','thought':true"),
              part("'text':'看 it'"),
              part(
                  "'functionCall':{'name':'query','args':{'sql':'A'}},'thoughtSignature':'SIGNED'"),
              part("'functionCall':{'name':'query','args':{'sql':'B'}}"),
              "{'candidates':[{'finishReason':'STOP'}],'usageMetadata':{'promptTokenCount':100,'candidatesTokenCount':5,'thoughtsTokenCount':15}}");
      case OLLAMA ->
          List.of(
              "{'message':{'content':'Let me ','thinking':'SIGNED'},'done':false}",
              "{'message':{'content':'看 it'},'done':false}",
              "{'message':{'tool_calls':[{'function':{'name':'query','arguments':{'sql':'A'}}},{'function':{'name':'query','arguments':{'sql':'B'}}}]},'done':false}",
              "{'message':{'content':''},'done':true,'done_reason':'stop','prompt_eval_count':100,'eval_count':20}");
    };
  }

  static String delta(String fields) {
    return "{'choices':[{'delta':{" + fields + "},'finish_reason':null}]}";
  }

  static String call(String fields) {
    return delta("'tool_calls':[{" + fields + "}]");
  }

  private static String block(int index, String fields) {
    return "{'type':'content_block_start','index':%d,'content_block':{%s}}"
        .formatted(index, fields);
  }

  private static String more(int index, String fields) {
    return "{'type':'content_block_delta','index':%d,'delta':{%s}}".formatted(index, fields);
  }

  private static String part(String fields) {
    return "{'candidates':[{'content':{'role':'model','parts':[{" + fields + "}]}}]}";
  }

  static Step stream(Protocol protocol, List<String> events) {
    return stream(protocol, events, exchange -> {});
  }

  /** Plays another step between the first event and the rest. */
  static Step stream(Protocol protocol, List<String> events, Step between) {
    return exchange -> {
      exchange.sendResponseHeaders(200, 0);
      for (int i = 0; i < events.size(); i++) {
        String event = events.get(i).replace('\'', '"');
        String framed =
            protocol == Protocol.OLLAMA ? event + "\n" : ": note\r\ndata: " + event + "\r\n\r\n";
        exchange.getResponseBody().write(framed.getBytes(UTF_8));
        exchange.getResponseBody().flush();
        if (i == 0) {
          between.play(exchange);
        }
      }
    };
  }
}
