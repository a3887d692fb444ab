package dev.tufa.operators.routing;

import dev.tufa.core.model.Embedder;
import dev.tufa.operators.DistinctRows;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Fitted models, which guess the labels of any rows. The workers each get a copy. */
public interface Router extends Serializable {
  /** A guess for each of these rows, which all depend on a question. */
  List<Guess> route(DistinctRows rows, Embedder embedder);

  void write(DataOutput out) throws IOException;
}
