<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.choreogate</groupId>
    <artifactId>choreogate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>camel-routes</artifactId>
  <description>The running gateway and its monitoring proxy.</description>

  <dependencies>
    <dependency>
      <groupId>org.choreogate</groupId>
      <artifactId>gate</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.choreogate</groupId>
      <artifactId>conformance</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.choreogate</groupId>
      <artifactId>cxf-monitor</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-platform-http-vertx</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>2.0.18</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
