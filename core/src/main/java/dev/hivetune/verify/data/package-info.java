/** Builds databases out of the queries themselves, so that rows get through their filters and joins, or just fail to. */
package dev.hivetune.verify.data;
