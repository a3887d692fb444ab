/** Fetches pinned model files from the Hugging Face hub into the cache folder. */
package dev.tufa.models.hub;
