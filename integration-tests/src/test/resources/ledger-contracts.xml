<contracts xmlns="urn:choreogate:contracts:1" xmlns:t="urn:test:ledger" xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <contract name="ledger" portType="t:Ledger">
    <operation name="open">
      <case>
        <requires>xs:integer($request/t:amount) le 1000</requires>
        <ensures>xs:integer($response/t:amount) eq xs:integer($request/t:amount)</ensures>
        <signals fault="refused">xs:integer($request/t:amount) lt 0</signals>
      </case>
    </operation>
  </contract>
</contracts>
