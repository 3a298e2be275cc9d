<?xml version="1.0" encoding="UTF-8"?>
<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:tns="urn:samples:travel">
  <process name="tns:agency">
    <provide partnerLink="traveller"><service name="tns:AgencyService" port="Soap"/></provide>
    <invoke partnerLink="hotel"><service name="tns:HotelService" port="Soap"/></invoke>
    <invoke partnerLink="airline"><service name="tns:AirlineService" port="Soap"/></invoke>
  </process>
  <process name="tns:hotel">
    <provide partnerLink="agency"><service name="tns:HotelService" port="Soap"/></provide>
  </process>
  <process name="tns:airline">
    <provide partnerLink="agency"><service name="tns:AirlineService" port="Soap"/></provide>
  </process>
</deploy>
