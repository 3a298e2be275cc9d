<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.choreogate</groupId>
    <artifactId>choreogate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>integration-tests</artifactId>
  <description>End-to-end tests and benchmarks.</description>

  <dependencies>
    <dependency>
      <groupId>org.choreogate</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- ODE's compiler, for a JVM of its own. These old jars are on no class path of the build. -->
            <phase>generate-test-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/ode</outputDirectory>
              <artifactItems>
                <artifactItem><groupId>org.apache.ode</groupId><artifactId>ode-bpel-compiler</artifactId><version>1.3.7</version></artifactItem>
                <artifactItem><groupId>org.apache.ode</groupId><artifactId>ode-bpel-api</artifactId><version>1.3.7</version></artifactItem>
                <artifactItem><groupId>org.apache.ode</groupId><artifactId>ode-bpel-obj</artifactId><version>1.3.7</version></artifactItem>
                <artifactItem><groupId>org.apache.ode</groupId><artifactId>ode-bpel-schemas</artifactId><version>1.3.7</version></artifactItem>
                <artifactItem><groupId>org.apache.ode</groupId><artifactId>ode-utils</artifactId><version>1.3.7</version></artifactItem>
                <artifactItem><groupId>net.sourceforge.saxon</groupId><artifactId>saxon</artifactId><version>9.1.0.8</version></artifactItem>
                <artifactItem><groupId>net.sourceforge.saxon</groupId><artifactId>saxon</artifactId><version>9.1.0.8</version><classifier>xpath</classifier></artifactItem>
                <artifactItem><groupId>net.sourceforge.saxon</groupId><artifactId>saxon</artifactId><version>9.1.0.8</version><classifier>dom</classifier></artifactItem>
                <artifactItem><groupId>net.sourceforge.saxon</groupId><artifactId>saxon</artifactId><version>9.1.0.8</version><classifier>xqj</classifier></artifactItem>
                <artifactItem><groupId>jaxen</groupId><artifactId>jaxen</artifactId><version>1.1.4</version></artifactItem>
                <artifactItem><groupId>wsdl4j</groupId><artifactId>wsdl4j</artifactId><version>1.6.3</version></artifactItem>
                <artifactItem><groupId>xalan</groupId><artifactId>xalan</artifactId><version>2.7.1</version></artifactItem>
                <artifactItem><groupId>xalan</groupId><artifactId>serializer</artifactId><version>2.7.1</version></artifactItem>
                <artifactItem><groupId>xerces</groupId><artifactId>xercesImpl</artifactId><version>2.11.0</version></artifactItem>
                <artifactItem><groupId>xml-apis</groupId><artifactId>xml-apis</artifactId><version>1.4.01</version></artifactItem>
                <artifactItem><groupId>commons-collections</groupId><artifactId>commons-collections</artifactId><version>3.2.1</version></artifactItem>
                <artifactItem><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>1.7.12</version></artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
