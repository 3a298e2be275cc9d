<?xml version="1.0" encoding="UTF-8"?>
<adaptations xmlns="urn:choreogate:adaptations:1" xmlns:h="urn:samples:hotel">
  <!-- Counts the requests that cannot be met. -->
  <adaptation name="count" when="after" service="Rooms" operation="check" condition="$response/h:available = 'false'">
    <notify service="Statistics" operation="count"/>
  </adaptation>

  <!-- Looks in the chain's other hotels. It goes first, so that a request which is met there is not counted. -->
  <adaptation name="search" when="after" service="Rooms" operation="check" condition="$response/h:available = 'false'"
              precedes="count">
    <call service="Chain" operation="findRoom" answers="true"/>
  </adaptation>
</adaptations>
