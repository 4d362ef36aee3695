<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.flinkvariant</groupId>
    <artifactId>flink-variant-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>flink-variant-bundle</artifactId>
  <description>The one jar for Flink's lib directory, with its dependencies relocated</description>

  <dependencies>
    <dependency>
      <groupId>io.github.flinkvariant</groupId>
      <artifactId>flink-format-variant</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.flinkvariant</groupId>
      <artifactId>flink-sql-functions</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
