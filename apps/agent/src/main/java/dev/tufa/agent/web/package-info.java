/** The web page of the server: its files, and the routes behind them. */
package dev.tufa.agent.web;
