/** Works out which rows and columns a statement needs of tables outside the engine. */
package dev.tufa.planner.fetch;
