<?xml version="1.0" encoding="UTF-8"?>
<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:tns="urn:samples:hotel">
  <process name="tns:reservations">
    <provide partnerLink="customer"><service name="tns:Reservations" port="Soap"/></provide>
    <invoke partnerLink="rooms"><service name="tns:Rooms" port="Soap"/></invoke>
    <invoke partnerLink="register"><service name="tns:Register" port="Soap"/></invoke>
  </process>
  <process name="tns:rooms">
    <provide partnerLink="reservations"><service name="tns:Rooms" port="Soap"/></provide>
  </process>
</deploy>
