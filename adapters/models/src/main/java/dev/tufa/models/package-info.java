/** Makes the models that the settings name. */
package dev.tufa.models;
