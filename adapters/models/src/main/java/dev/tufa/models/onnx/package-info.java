/** Runs neural networks and their tokenizers in this process, through DJL and ONNX Runtime. */
package dev.tufa.models.onnx;
