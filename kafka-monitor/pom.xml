<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.choreogate</groupId>
    <artifactId>choreogate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>kafka-monitor</artifactId>
  <description>Publishes a monitor's events to Kafka, and follows their conversations in Kafka Streams.</description>

  <dependencies>
    <dependency>
      <groupId>org.choreogate</groupId>
      <artifactId>conformance</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <!-- Saxon's jar would make itself the host's TransformerFactory. -->
        <exclusion>
          <groupId>net.sf.saxon</groupId>
          <artifactId>Saxon-HE</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-smile</artifactId>
      <version>2.22.3</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
      <version>${kafka.version}</version>
      <exclusions>
        <!-- State is kept in memory, and RocksDB alone would double the distribution. -->
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>rocksdbjni</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
