<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.choreogate</groupId>
    <artifactId>choreogate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>cxf-monitor</artifactId>
  <description>CXF interceptors that hold SOAP messages to a verified model.</description>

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
      <groupId>org.apache.cxf</groupId>
      <artifactId>cxf-rt-frontend-jaxws</artifactId>
      <!-- The host's own CXF is the one to use. -->
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
    </dependency>
  </dependencies>
</project>
