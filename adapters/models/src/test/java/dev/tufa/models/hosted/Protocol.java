package dev.tufa.models.hosted;

import static dev.tufa.models.Loopback.respond;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.tufa.models.Loopback.Step;
import java.util.Locale;

/** Each provider's side of its protocol. Every reply bills 100 tokens in and 20 out. */
enum Protocol {
  OPENAI(
      "/v1",
      "/v1/chat/completions",
      "authorization",
      "/messages/0/content",
      "/messages/1/content",
      "/response_format/json_schema/schema",
      "/temperature",
      "stop",
      "length",
      "content_filter"),
  ANTHROPIC(
      "",
      "/v1/messages",
      "x-api-key",
      "/system/0/text",
      "/messages/0/content/0/text",
      "/output_config/format/schema",
      "/temperature",
      "end_turn",
      "max_tokens",
      "refusal"),
  GEMINI(
      "",
      "/v1beta/models/judge:generateContent",
      "x-goog-api-key",
      "/systemInstruction/parts/0/text",
      "/contents/0/parts/0/text",
      "/generationConfig/responseJsonSchema",
      "/generationConfig/temperature",
      "STOP",
      "MAX_TOKENS",
      "SAFETY"),
  OLLAMA(
      "",
      "/api/chat",
      "authorization",
      "/messages/0/content",
      "/messages/1/content",
      "/format",
      "/options/temperature",
      "stop",
      "length",
      "unload");

  final String basePath;
  final String route;
  final String keyHeader;
  // Where in a request's JSON each part is.
  final String system;
  final String user;
  final String schema;
  final String temperature;
  // The provider's words for why a reply ended.
  final String finished;
  final String cutOff;
  final String stopped;

  Protocol(
      String basePath,
      String route,
      String keyHeader,
      String system,
      String user,
      String schema,
      String temperature,
      String finished,
      String cutOff,
      String stopped) {
    this.basePath = basePath;
    this.route = route;
    this.keyHeader = keyHeader;
    this.system = system;
    this.user = user;
    this.schema = schema;
    this.temperature = temperature;
    this.finished = finished;
    this.cutOff = cutOff;
    this.stopped = stopped;
  }

  String model() {
    return name().toLowerCase(Locale.ROOT) + ":judge";
  }

  Step reply(String text) {
    return reply(text, finished);
  }

  Step reply(String text, String ending) {
    return respond(200, envelope(text, ending));
  }

  String envelope(String text, String ending) {
    String body =
        switch (this) {
          case OPENAI ->
              """
              {"id":"c1","object":"chat.completion","created":1,"model":"judge",
               "choices":[{"index":0,"message":{"role":"assistant","content":TEXT,"refusal":null},"finish_reason":"ENDING"}],
               "usage":{"prompt_tokens":100,"completion_tokens":20,"total_tokens":120}}""";
          case ANTHROPIC ->
              """
              {"id":"m1","type":"message","role":"assistant","model":"judge",
               "content":[{"type":"text","text":TEXT}],"stop_reason":"ENDING",
               "usage":{"input_tokens":70,"cache_read_input_tokens":30,"output_tokens":20}}""";
          case GEMINI ->
              """
              {"candidates":[{"content":{"role":"model","parts":[{"text":TEXT}]},"finishReason":"ENDING"}],
               "usageMetadata":{"promptTokenCount":100,"candidatesTokenCount":5,"thoughtsTokenCount":15,"totalTokenCount":120},
               "modelVersion":"judge","responseId":"r1"}""";
          case OLLAMA ->
              """
              {"model":"judge","created_at":"2025-01-01T00:00:00Z","message":{"role":"assistant","content":TEXT},
               "done":true,"done_reason":"ENDING","prompt_eval_count":100,"eval_count":20}""";
        };
    return body.replace("ENDING", ending).replace("TEXT", TextNode.valueOf(text).toString());
  }

  Step error(int status, String code, String message, String... headers) {
    String body =
        switch (this) {
          case OPENAI ->
              "{\"error\":{\"message\":MESSAGE,\"type\":\"invalid_request_error\",\"code\":\"CODE\"}}";
          case ANTHROPIC ->
              "{\"type\":\"error\",\"error\":{\"type\":\"CODE\",\"message\":MESSAGE}}";
          case GEMINI ->
              "{\"error\":{\"code\":" + status + ",\"message\":MESSAGE,\"status\":\"CODE\"}}";
          case OLLAMA -> "{\"error\":MESSAGE}";
        };
    return respond(
        status,
        body.replace("CODE", code).replace("MESSAGE", TextNode.valueOf(message).toString()),
        headers);
  }

  Step tooLong() {
    return switch (this) {
      case OPENAI ->
          error(
              400,
              "context_length_exceeded",
              "This model's maximum context length is 128000 tokens.");
      case ANTHROPIC ->
          error(400, "invalid_request_error", "prompt is too long: 210000 tokens > 200000 maximum");
      case GEMINI ->
          error(
              400,
              "INVALID_ARGUMENT",
              "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).");
      case OLLAMA -> error(400, "", "the input length exceeds the context length");
    };
  }

  Step badKey(String key) {
    return this == GEMINI
        ? error(400, "INVALID_ARGUMENT", "API key not valid: " + key)
        : error(
            401,
            "authentication_error",
            "Incorrect key "
                + key
                + ", shown as "
                + key.substring(0, 6)
                + "****"
                + key.substring(key.length() - 4));
  }

  Step spentQuota() {
    return switch (this) {
      case OPENAI -> error(429, "insufficient_quota", "You exceeded your current quota.");
      case ANTHROPIC -> error(400, "invalid_request_error", "Your credit balance is too low.");
      case GEMINI -> geminiLimit("GenerateRequestsPerDayPerProjectPerModel-FreeTier");
      case OLLAMA -> error(402, "", "payment required");
    };
  }

  /** Asks for a wait of 7 seconds. */
  Step rateLimit() {
    return this == GEMINI
        ? geminiLimit("GenerateRequestsPerMinutePerProjectPerModel")
        : error(429, "rate_limit_exceeded", "Slow down.", "Retry-After", "7");
  }

  private static Step geminiLimit(String quota) {
    return respond(
        429,
        """
        {"error":{"code":429,"message":"You exceeded your current quota.","status":"RESOURCE_EXHAUSTED","details":[
         {"@type":"type.googleapis.com/google.rpc.QuotaFailure","violations":[{"quotaId": "%s"}]},
         {"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay":"7s"}]}}"""
            .formatted(quota));
  }
}
