package dev.tufa.jdbc.server.avatica;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.server.client.Clients;
import dev.tufa.jdbc.server.client.Faults;
import dev.tufa.jdbc.server.http.Route;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.List;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.remote.JsonHandler;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.ProtobufHandler;
import org.apache.calcite.avatica.remote.ProtobufTranslation;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;

/**
 * Answers Avatica's clients in the format that they ask in.
 *
 * <p>A client sends a prepared statement's signature back, and Avatica would load any class that it
 * names. So it is cut out before Avatica reads the request.
 */
public final class AvaticaRoute implements Route {
  /** What follows the tag and the length at the start of each protobuf request. */
  private static final String PROTOBUF_MARK = "org.apache.";

  private final ProtobufTranslation translation = new ProtobufTranslationImpl();
  private final JsonHandler json;
  private final ProtobufHandler protobuf;

  public AvaticaRoute(Clients clients) {
    var service = new AvaticaService(clients);
    // Avatica's own error responses hold stack traces, and lose the SQLState.
    this.json =
        new JsonHandler(service, NoopMetricsSystem.getInstance()) {
          @Override
          public HandlerResponse<String> convertToErrorResponse(Exception failure) {
            throw Faults.explain(failure);
          }
        };
    this.protobuf =
        new ProtobufHandler(service, translation, NoopMetricsSystem.getInstance()) {
          @Override
          public HandlerResponse<byte[]> convertToErrorResponse(Exception failure) {
            throw Faults.explain(failure);
          }
        };
  }

  /** The content type does not tell: Avatica's Java client gives the same for both. */
  @Override
  public Format format(byte[] request) {
    String start =
        new String(request, 0, Math.min(request.length, 2 + PROTOBUF_MARK.length()), UTF_8);
    return start.startsWith(PROTOBUF_MARK, 2) ? Format.PROTOBUF : Format.JSON;
  }

  @Override
  public Response answer(byte[] request) throws IOException {
    boolean binary = format(request) == Format.PROTOBUF;
    try {
      return new Response(
          HttpURLConnection.HTTP_OK,
          binary
              ? protobuf.apply(unsignedProtobuf(request)).getResponse()
              : json.apply(unsignedJson(request)).getResponse().getBytes(UTF_8));
    } catch (IOException | RuntimeException | VirtualMachineError e) {
      Service.ErrorResponse error = error(Faults.explain(e));
      return new Response(
          HttpURLConnection.HTTP_INTERNAL_ERROR,
          binary
              ? translation.serializeResponse(error)
              : JsonService.MAPPER.writeValueAsBytes(error));
    }
  }

  /** Never Avatica's code for a missing connection: clients would reopen it, and lose each SET. */
  private static Service.ErrorResponse error(TufaException failure) {
    return new Service.ErrorResponse(
        List.of(),
        failure.getMessage(),
        Service.ErrorResponse.UNKNOWN_ERROR_CODE,
        failure.code().sqlState(),
        AvaticaSeverity.ERROR,
        AvaticaService.SERVER);
  }

  private static String unsignedJson(byte[] request) throws IOException {
    JsonNode tree = JsonService.MAPPER.readTree(request);
    checkArgument(tree.isObject(), "it is neither Avatica's JSON nor its protobuf");
    tree.findParents("signature").forEach(parent -> ((ObjectNode) parent).remove("signature"));
    return tree.toString();
  }

  private static byte[] unsignedProtobuf(byte[] request) throws IOException {
    Common.WireMessage envelope = Common.WireMessage.parseFrom(request);
    if (!envelope.getName().endsWith("$ExecuteRequest")) {
      return request;
    }
    Requests.ExecuteRequest.Builder execute =
        Requests.ExecuteRequest.parseFrom(envelope.getWrappedMessage()).toBuilder();
    execute.getStatementHandleBuilder().clearSignature();
    return envelope.toBuilder()
        .setWrappedMessage(execute.build().toByteString())
        .build()
        .toByteArray();
  }
}
