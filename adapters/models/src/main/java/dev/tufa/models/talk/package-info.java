/** What an agent needs of a model: the next turn of a conversation, which may call tools. */
package dev.tufa.models.talk;
