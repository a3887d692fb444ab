package dev.tufa.models.embedded;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.stream.Stream;

/** Writes an ONNX graph. Each method adds a value to it, and returns that value. */
final class Graph {
  private static final int IR_VERSION = 8;
  private static final int OPERATOR_SET = 17;
  private static final String RUNTIME_DOMAIN = "com.microsoft";

  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("tufa");

  /** A tensor in the graph. */
  record Value(String name) {}

  Value input(String name, DataType type) {
    declare(graph.addInputBuilder(), name, type);
    return new Value(name);
  }

  void output(String name, Value value) {
    graph.addNodeBuilder().setOpType("Identity").addInput(value.name()).addOutput(name);
    declare(graph.addOutputBuilder(), name, DataType.FLOAT);
  }

  Value apply(String operator, Value... inputs) {
    return apply(operator, List.of(), inputs);
  }

  Value apply(String operator, List<AttributeProto> attributes, Value... inputs) {
    return add(NodeProto.newBuilder().setOpType(operator).addAllAttribute(attributes), inputs);
  }

  /** Applies one of ONNX Runtime's own operators. */
  Value applyExtension(String operator, Value... inputs) {
    return add(NodeProto.newBuilder().setOpType(operator).setDomain(RUNTIME_DOMAIN), inputs);
  }

  Value reshape(Value value, long... shape) {
    return apply("Reshape", value, integers(shape));
  }

  Value transpose(Value value, long... order) {
    return apply("Transpose", List.of(listAttribute("perm", order)), value);
  }

  Value number(float number) {
    return new Value(constant(DataType.FLOAT).addFloatData(number).getName());
  }

  Value unsignedByte(int number) {
    return new Value(constant(DataType.UINT8).addInt32Data(number).getName());
  }

  Value integers(long... numbers) {
    return new Value(
        constant(DataType.INT64)
            .addDims(numbers.length)
            .addAllInt64Data(Longs.asList(numbers))
            .getName());
  }

  Value numbers(List<Float> numbers, long... shape) {
    return new Value(
        constant(DataType.FLOAT)
            .addAllDims(Longs.asList(shape))
            .addAllFloatData(numbers)
            .getName());
  }

  /** A constant that the runtime reads from a file in the graph's own folder. */
  Value external(DataType type, String file, Safetensors.Tensor place) {
    var tensor =
        constant(type).addAllDims(place.shape()).setDataLocation(TensorProto.DataLocation.EXTERNAL);
    tensor.addExternalDataBuilder().setKey("location").setValue(file);
    tensor.addExternalDataBuilder().setKey("offset").setValue(Long.toString(place.offset()));
    tensor.addExternalDataBuilder().setKey("length").setValue(Long.toString(place.bytes()));
    return new Value(tensor.getName());
  }

  static AttributeProto integerAttribute(String name, long value) {
    return AttributeProto.newBuilder().setName(name).setType(AttributeType.INT).setI(value).build();
  }

  static AttributeProto numberAttribute(String name, float value) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeType.FLOAT)
        .setF(value)
        .build();
  }

  static AttributeProto listAttribute(String name, long... values) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeType.INTS)
        .addAllInts(Longs.asList(values))
        .build();
  }

  byte[] toBytes() {
    return ModelProto.newBuilder()
        .setIrVersion(IR_VERSION)
        .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain("").setVersion(OPERATOR_SET))
        .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain(RUNTIME_DOMAIN).setVersion(1))
        .setGraph(graph)
        .build()
        .toByteArray();
  }

  private Value add(NodeProto.Builder node, Value... inputs) {
    Value result = new Value("value" + graph.getNodeCount());
    Stream.of(inputs).map(Value::name).forEach(node::addInput);
    graph.addNode(node.addOutput(result.name()));
    return result;
  }

  private TensorProto.Builder constant(DataType type) {
    String name = "constant" + graph.getInitializerCount();
    return graph.addInitializerBuilder().setName(name).setDataType(type.getNumber());
  }

  private static void declare(ValueInfoProto.Builder value, String name, DataType type) {
    value.setName(name).getTypeBuilder().getTensorTypeBuilder().setElemType(type.getNumber());
  }
}
