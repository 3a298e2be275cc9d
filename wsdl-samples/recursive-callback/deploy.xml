<?xml version="1.0" encoding="UTF-8"?>
<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:tns="urn:samples:recursion">
  <process name="tns:client">
    <provide partnerLink="user"><service name="tns:MainService" port="Soap"/></provide>
    <provide partnerLink="component"><service name="tns:CallbacksService" port="Soap"/></provide>
    <invoke partnerLink="component"><service name="tns:ComponentService" port="Soap"/></invoke>
  </process>
  <process name="tns:component">
    <provide partnerLink="client"><service name="tns:ComponentService" port="Soap"/></provide>
    <invoke partnerLink="client"><service name="tns:CallbacksService" port="Soap"/></invoke>
  </process>
</deploy>
