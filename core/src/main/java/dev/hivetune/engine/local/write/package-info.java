/** INSERT and LOAD DATA: rows and files into a transaction's staging folders. */
package dev.hivetune.engine.local.write;
