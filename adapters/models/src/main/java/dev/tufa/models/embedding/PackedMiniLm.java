package dev.tufa.models.embedding;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.onnxruntime.engine.OrtEngine;
import ai.onnxruntime.OrtEnvironment;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.PortableEmbedder;
import dev.tufa.models.hub.PackedFiles;
import dev.tufa.models.onnx.LocalModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A {@link SentenceEmbedder} on its way to another machine. */
record PackedMiniLm(PackedFiles files) implements PortableEmbedder.Parcel {
  static PortableEmbedder portable(LocalModel<MiniLm> model) {
    return new PortableEmbedder(
        SentenceEmbedder.NAME,
        false,
        List.of(
            ai.djl.Model.class,
            HuggingFaceTokenizer.class,
            OrtEngine.class,
            OrtEnvironment.class,
            com.google.gson.Gson.class,
            com.sun.jna.Pointer.class,
            org.slf4j.Logger.class,
            org.sqlite.JDBC.class),
        (progress, cancellation) ->
            new PackedMiniLm(
                model.read(
                    folder -> PackedFiles.read(SentenceEmbedder.SOURCE, folder),
                    progress,
                    cancellation)));
  }

  @Override
  public Embedder open(Path folder) throws IOException {
    return new SentenceEmbedder(files.unpack(SentenceEmbedder.SOURCE, folder), folder);
  }
}
