# Flink settings for every command, such as those of a file system plugin. -o overrides them.

sql-client.execution.result-mode: tableau
