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

  <artifactId>e2e-tests</artifactId>
  <packaging>pom</packaging>
  <description>The bundle against real Flink, Kafka, S3, Spark and DuckDB, and the benchmark</description>

  <modules>
    <module>harness</module>
    <module>peer-spark</module>
    <module>peer-duckdb</module>
    <module>peer-iceberg</module>
    <module>peer-paimon</module>
    <module>peer-floor</module>
    <module>peer-s3</module>
    <module>peer-flink</module>
    <module>peer-flink-kafka</module>
    <module>peer-flink-cluster</module>
    <module>peer-flink-iceberg</module>
    <module>peer-flink-parquet</module>
    <module>flink-versions</module>
    <module>fuzz</module>
    <module>benchmark</module>
    <module>tests</module>
  </modules>

  <properties>
    <spark.version>4.3.0</spark.version>
    <iceberg.version>1.12.0</iceberg.version>
  </properties>

  <build>
    <plugins>
      <!-- The class path that a module's process is started with. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
